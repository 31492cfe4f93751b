// A search's sheets open and close by links alone. This adds the Escape key.
addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
  if (event.key === "Escape" && document.querySelector(".sheet:target")) location.hash = "closed";
});
