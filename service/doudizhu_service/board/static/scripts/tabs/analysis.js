// The Analyse tab: a real game, entered as it is played. The table asks for whatever comes next,
// or for the entry that the field `edit` names.

import { sorted } from "../cards.js";
import { button, draw, h, reveal } from "../dom.js";
import {
  auctionNow,
  beforePlay,
  correcting,
  editing,
  lastBeforePlay,
  seatChoice,
  undo,
} from "../following.js";
import { t } from "../language.js";
import { playOn, undoButton } from "../playing.js";
import { isBlank, note } from "../record.js";
import { defaultWild, search, seats } from "../settings.js";
import { invent, NO_TRIAL, onTrial, trialGame } from "../trial.js";
import { seatFields, typedDeal, typedGame, way } from "../typed.js";
import { markWild } from "../views/cards.js";
import { move } from "../views/controls.js";
import { drawGameForm, nextGameButton } from "../views/game-form.js";
import { drawLog } from "../views/log.js";

// By the number of seats: the landlord's hand, and the turns so far.
const EXAMPLES = {
  2: ["55 8 9 10 J QQ KK A 22 R", "56789 / pass / 6 / J"],
  3: ["33 55 8 9 10 J QQ A 22 R", "34567 / pass / pass / 4 / 9 / K"],
  4: ["33 55 666 77 88888 9 10 JJ QQ KK AA 22 R", "34567 / pass / pass / pass / 4 / 9 / J / K"],
};

export async function showAnalysis(signal) {
  if (isBlank()) {
    const [hand, turns] = EXAMPLES[seats().length];
    const history = turns.replaceAll("pass", t("position.pass"));
    note({ way: "history", hand, history, wild: defaultWild(), example: 1 });
  }
  if (!onTrial()) drawGameForm();
  const deal = await typedDeal(signal);
  markWild(deal.facts.wild);
  const auction = await auctionNow(signal);
  const view = {
    me: deal.me,
    advised: true,
    bottom: deal.bottom.length > 0 && sorted(deal.bottom),
    calls: auction.made,
    next: nextGameButton,
  };
  if (await beforePlay(deal, auction, view, signal)) return;
  const recorded = await typedGame(deal, auction, signal);
  if (onTrial()) return showTrial(await recorded.sound(signal), view, signal);
  const game = await recorded.at(editing("turn")).checked(signal);
  const done = game.made.length;
  const controls =
    done < game.recorded.length
      ? correcting(game.fault, game.fields(done))
      : {
          banner: !done && way() === "history" && seatChoice(),
          tools: () => [
            undo(done ? game.fields(done - 1) : lastBeforePlay(deal, auction)),
            !game.finished && button(t("trial.start"), () => move(invent(game)), { kind: "quiet" }),
          ],
        };
  drawLog(deal, auction, game);
  await playOn(game, { ...view, ...controls, keepSkills }, signal);
}

function keepSkills(skills) {
  for (const [seat, name] of seatFields("skill-").entries())
    if (skills[seat] !== null) note({ [name]: Math.round(skills[seat]) });
  drawGameForm();
  reveal("form");
}

async function showTrial(real, view, signal) {
  draw("form");
  draw("log");
  const back = () => move({ ...real.fields(), ...NO_TRIAL });
  const banner = h("div.banner", {}, h("b", {}, t("trial.title")), t("trial.about"));
  const tools = (game) => [undoButton(game, view.me), button(t("trial.back"), back)];
  const trial = { ...view, robots: search(), banner, tools, next: () => null };
  await playOn(await trialGame(real, signal), trial, signal);
}
