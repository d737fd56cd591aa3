// The visitor's own corner of every page. A table hides the header, so there it moves into the bar.
import "../site/local-time.js";
import "../site/topics.js";

const on = (name, listener) => document.addEventListener(name, listener);
const personal = document.getElementById("personal");
const header = personal.parentElement;

function moveTo(place) {
  personal.querySelector("dialog").close();
  place();
}

function takePlace() {
  const progress = document.querySelector(".table-page .play-bar #progress");
  if (progress) moveTo(() => progress.after(personal));
}

on("table:before-frame", ({ detail }) => detail.fresh && moveTo(() => header.prepend(personal)));
on("table:frame", ({ detail }) => detail.fresh && takePlace());
takePlace();

// Without a socket, nothing else would show what a button has changed.
personal.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.verb === "post") personal.dispatchEvent(new Event("refresh"));
});
