// Putting players in order: in the form for a new game, and in a running game.
import { write } from "../../api.js";
import { ask, tell } from "../../dialog.js";
import { announce, el, fill, playerName } from "../../dom.js";
import { _, listed } from "../../i18n.js";

/** Swaps the seat at `place` with the one before it. */
export const movedUp = (seats, place) =>
  seats.toSpliced(place - 1, 2, seats[place], seats[place - 1]);

/** Shuffles the seats into a different order, because the same order would look like a broken button. */
export function shuffled(seats) {
  const left = [...seats];
  const drawn = seats.map(() => left.splice(Math.floor(Math.random() * left.length), 1)[0]);
  const isSame = drawn.every((seat, place) => seat === seats[place]);
  return isSame && seats.length > 1 ? shuffled(seats) : drawn;
}

/** `focus` names the button that takes the focus once the list has been drawn afresh. */
export function seatButton(symbol, label, focus, onclick, disabled = false) {
  const attributes = { type: "button", class: "button plain", "aria-label": label, disabled };
  return el("button", { ...attributes, "data-focus": focus, onclick }, symbol);
}

/** Resolves to the players in their new order, or to null. */
function askForOrder(players) {
  const list = el("ol", { class: "seats" });
  let seats;
  function show(order) {
    seats = order;
    fill(list, seats.map(row));
    announce(listed(seats.map((seat) => seat.name)));
  }
  function row(player, place) {
    const swapAt = (at) => () => show(movedUp(seats, at));
    const isLast = place === seats.length - 1;
    return el(
      "li",
      {},
      el("strong", {}, playerName(player)),
      seatButton("↑", _("Move %(name)s up", player), `up-${player.id}`, swapAt(place), !place),
      seatButton(
        "↓",
        _("Move %(name)s down", player),
        `down-${player.id}`,
        swapAt(place + 1),
        isLast,
      ),
    );
  }
  show(players);
  const shuffle = { type: "button", class: "button link", onclick: () => show(shuffled(seats)) };
  return ask({
    title: _("Seat order"),
    body: [list, el("button", shuffle, _("Shuffle the seats"))],
    choices: [{ label: _("Save the seats"), kind: "primary", read: () => seats }],
  });
}

/** Resolves to the API's answer once a new order has been saved, or to null. */
export async function changeSeats(gameId, players) {
  const order = await askForOrder(players);
  if (!order) return null;
  const body = { player_ids: order.map((player) => player.id) };
  const answer = await write("PUT", `/games/${gameId}/seats`, { body });
  if (answer.ok) return answer;
  await tell(_("Not saved"), answer.data.detail);
  return null;
}
