"""A push service on loopback, which is also the browser that holds the keys."""

import base64
import json
import secrets
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def _text(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


class PushService(ThreadingHTTPServer):
    """`messages` are decrypted. It answers `status`, and only while `answering` is set."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.messages, self.headers = [], []
        self.status, self.location = 201, ""
        self.answering = threading.Event()
        self.answering.set()

    def subscription(self, name="phone"):
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"public_key": _text(point), "secret": _text(self.secret)}
        return {"endpoint": f"{self.url}/{name}", **keys}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01]).start()
        return self

    def __exit__(self, *_):
        self.answering.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A sender that has stopped waiting."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server
        body = self.rfile.read(int(self.headers["Content-Length"]))
        text = http_ece.decrypt(body, private_key=service.key, auth_secret=service.secret)
        service.headers.append(self.headers)
        service.messages.append(json.loads(text))
        service.answering.wait()
        self.send_response(service.status)
        if service.location:
            self.send_header("Location", service.location)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass
