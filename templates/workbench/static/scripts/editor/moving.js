// Moving things from place to place: by dragging, by two taps, or by keyboard.
//
// A thing is an element with `data-piece`, and a place is one with `data-place`. Both hold JSON.
// A button with `data-pick-up`, within a piece, takes it in hand. The arrow keys then go round the places,
// Enter or a tap puts it down, and Escape puts it back. A place needs an `aria-label`.

import { announce, clearToast, toast } from "../shared/notices.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * `put(piece, place)` is called with their JSON once a piece is put down, and may give a promise.
 * `fits(piece, place)` says whether a place is offered for a piece.
 */
export function workMoving(put, fits = () => true) {
  let hand = null;

  const pickUp = (element) => {
    const piece = JSON.parse(element.dataset.piece);
    const places = [...document.querySelectorAll("[data-place]")].filter(
      (place) => place.checkVisibility() && fits(piece, JSON.parse(place.dataset.place)),
    );
    hand = { element, piece, places };
    element.classList.add("in-hand");
    for (const place of places) {
      place.classList.add("open-place");
      place.tabIndex = -1;
    }
  };

  const letGo = () => {
    hand?.element.classList.remove("in-hand");
    for (const place of hand?.places ?? []) {
      place.classList.remove("open-place", "under-hand");
      place.removeAttribute("tabindex");
    }
    if (hand?.button) clearToast();
    hand = null;
  };

  const putBack = () => {
    const button = hand?.button;
    letGo();
    button?.focus();
    announce("Put back.");
  };

  const putDown = (place) => {
    const { piece, button } = hand;
    const where = JSON.parse(place.dataset.place);
    letGo();
    button?.focus({ preventScroll: true });
    put(piece, where);
  };

  const placeAt = (event) => hand && event.target.closest?.(".open-place");

  document.addEventListener("dragstart", (event) => {
    const element = event.target.closest?.("[data-piece]");
    if (!element) return;
    letGo();
    event.dataTransfer.setData("application/x-mechforge-piece", element.dataset.piece);
    pickUp(element);
  });
  document.addEventListener("dragover", (event) => {
    const under = placeAt(event);
    for (const place of hand?.places ?? []) place.classList.toggle("under-hand", place === under);
    if (under) event.preventDefault();
  });
  document.addEventListener("drop", (event) => {
    const place = placeAt(event);
    if (!place) return;
    event.preventDefault();
    putDown(place);
  });
  document.addEventListener("dragend", letGo);

  // While something is in hand, a tap on a place must not also work the buttons within that place.
  const whenClicked = (event) => {
    const button = event.target.closest("[data-pick-up]");
    const place = placeAt(event);
    if (hand && (place || button === hand.button)) {
      event.preventDefault();
      event.stopPropagation();
      if (button === hand.button) putBack();
      else putDown(place);
    } else if (button) {
      letGo();
      const element = button.closest("[data-piece]");
      pickUp(element);
      hand.button = button;
      toast("Choose its place: tap one, or use the arrow keys and Enter.", { label: "Cancel", run: putBack });
      const start = element.closest(".open-place") ?? hand.places[0];
      start?.focus();
    } else {
      letGo();
    }
  };
  document.addEventListener("click", whenClicked, true);

  document.addEventListener("keydown", (event) => {
    if (!hand?.button) return;
    const { places } = hand;
    const at = places.indexOf(document.activeElement);
    if (STEPS[event.key]) places.at((at + STEPS[event.key]) % places.length)?.focus();
    else if (["Enter", " "].includes(event.key) && at >= 0) putDown(places[at]);
    else if (["Escape", "Tab"].includes(event.key)) putBack();
    else return;
    event.preventDefault();
  });
}
