// The referee's pages work as plain forms; this spares them the reloads.
import { answerTaps } from "./checkers.js";
import { searchWhileTyping } from "./search.js";

const search = document.querySelector("form[role=search]");
if (search) searchWhileTyping(search);
answerTaps();

const printButton = document.querySelector("[data-print]");
if (printButton) {
  printButton.hidden = false;
  printButton.addEventListener("click", () => window.print());
}
