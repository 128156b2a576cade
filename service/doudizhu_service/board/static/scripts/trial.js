// A trial: playing on from the real game against the advisor, with the unseen cards invented.

import { readCards, spell, take, without } from "./cards.js";
import { Game, playedBy } from "./game.js";
import { readTurns, withReadings } from "./log.js";
import { note, read } from "./record.js";

export const NO_TRIAL = { trial: "", invented: "" };

export const onTrial = () => Object.keys(NO_TRIAL).some(read);

function shuffled(cards) {
  const drawn = cards.map((card) => [Math.random(), card]);
  return drawn.sort(([a], [b]) => a - b).map(([, card]) => card);
}

/**
 * The field `invented`: by seat, the cards of each unknown hand. A seat gets those that it plays in
 * `turns`, and the landlord the bottom cards that it has yet to play.
 */
export function invent(game, turns = []) {
  const coming = turns.map((turn, index) => ({
    ...turn,
    seat: (game.seat + index) % game.hands.length,
  }));
  const hands = game.hands.map((known, seat) => (known ? [] : playedBy(seat, coming)));
  const { landlord, counts } = game;
  let free = without(game.unseen(game.hands), hands.flat());
  if (!game.hands[landlord]) {
    const kept = without(
      [...(game.facts.bottom ?? "")],
      playedBy(landlord, [...game.turns, ...coming]),
    );
    const there = without(kept, take(free, kept).lacking);
    hands[landlord].push(...there.slice(0, Math.max(counts[landlord] - hands[landlord].length, 0)));
    free = without(free, there);
  }
  free = shuffled(free);
  hands.forEach(
    (hand, seat) => game.hands[seat] || hand.push(...free.splice(0, counts[seat] - hand.length)),
  );
  return { invented: hands.map(spell).join(".") };
}

/** The `real` game with every hand filled in, and the trial's turns made. */
export async function trialGame(real, signal) {
  const { wild } = real.facts;
  const turns = await readTurns(read("trial"), { wild }, signal);
  if (!read("invented")) note(invent(real, turns));
  const invented = read("invented").split(".").map(readCards);
  const hands = real.start.hands.map(
    (known, seat) => known ?? [...playedBy(seat, real.made), ...(invented[seat] ?? [])],
  );
  const before = [real.start.last, ...real.made].filter(Boolean);
  const tried = (await withReadings([...before, ...turns], wild, signal)).slice(before.length);
  const start = {
    ...real.start,
    hands,
    counts: undefined,
    field: "trial",
    fixed: real.made.length,
  };
  start.invented = hands.flatMap((_, seat) => (real.hands[seat] ? [] : [seat]));
  return new Game(start, [...real.made, ...tried]).sound(signal);
}
