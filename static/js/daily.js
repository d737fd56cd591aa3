// Counts down from the server's figure, so that a wrong clock on the device does not matter.

const countdown = document.getElementById("daily-countdown");
const endsAt = Date.now() + 1000 * countdown.dataset.seconds;
const twoDigits = (number) => String(Math.floor(number) % 60).padStart(2, "0");

const timer = setInterval(() => {
  const left = Math.max(0, Math.round((endsAt - Date.now()) / 1000));
  countdown.textContent = `${Math.floor(left / 3600)}:${twoDigits(left / 60)}:${twoDigits(left)}`;
  if (left > 0) return;
  clearInterval(timer);
  countdown.hidden = true;
  document.getElementById("daily-new").hidden = false;
}, 1000);
