// The lists of tables poll only while somebody can see them, and catch up on return.
const lists = () => document.getElementById("home-tables");

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target === lists() && document.hidden) event.preventDefault();
});

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) lists().dispatchEvent(new Event("refresh"));
});
