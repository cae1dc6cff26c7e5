// The new-game form, made from a game's options.

/** @import { Game, Options, Text } from "../types.js" */
import { chips, field } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { fill, h } from "../core/dom.js";
import { text, textIn } from "../core/i18n.js";
import { explain } from "../core/notices.js";
import { playSound } from "../core/sound.js";
import { stakeFor } from "../extras/purse.js";
import { hasRooms } from "../rooms/server.js";
import { PLAY_A_FRIEND, roomFields } from "../rooms/start.js";
import { clockField, writeClock } from "./clock-field.js";
import { optionField } from "./options.js";
import { isSame, lastSetup, rememberSetup, seatsOf, startAsSetUp } from "./start.js";

export const NEW_GAME = text("New game");
const RANDOM = text("Random");

/** @typedef {Game["info"]["presets"][number]} Preset */

/**
 * @param {Game} game
 * @param {string} [mode] In place of the last one chosen.
 */
export function openSetup(game, mode) {
  const setup = lastSetup(game);
  setup.mode = mode ?? setup.mode;
  const room = roomFields(game);
  let seats = seatsOf(game, setup.options);
  const presets = h("div.stacked");
  const players = h("div.stacked");
  const options = h("div.fields");
  const advanced = h("div.fields");
  const problem = h("p.problem", { role: "alert" });
  const seed = h("input", { name: "seed", inputmode: "numeric", autocomplete: "off", placeholder: RANDOM });
  const seedField = field(text("Seed"), seed);

  /** @type {(key: "opponent" | "rival" | "seat", legend: Text, choices: [string, Text][]) => HTMLElement} */
  const pick = (key, legend, choices) => chips(key, legend, choices, setup[key], (value) => (setup[key] = value));
  const drawPlayers = () => {
    const levels = game.opponents.map(({ id, name }) => /** @type {[string, Text]} */ ([id, name]));
    const sides = seats.map(({ name }, at) => /** @type {[string, Text]} */ ([`${at}`, name]));
    const versus = setup.mode === "computer" && seats.length > 1;
    const isRoom = setup.mode === "friend" && seats.length > 1;
    const level = text("Opponent");
    fill(
      players,
      setup.mode === "watch" && pick("rival", seats.length > 1 ? seats[0].name : text("Player"), levels),
      setup.mode === "watch" &&
        seats.length > 1 &&
        pick("opponent", seats.length === 2 ? seats[1].name : level, levels),
      versus && pick("opponent", level, levels),
      (isRoom || (versus && !game.info.seats_after_setup)) &&
        pick("seat", text("You play"), [...sides, ["random", RANDOM]]),
      isRoom && room.element,
    );
    seedField.hidden = isRoom;
  };
  const defaults = stakeFor(game);
  const specs = game.info.options.map((spec) => ({ ...spec, default: defaults[spec.key] ?? spec.default }));
  const drawOptions = () => {
    const fields = (/** @type {boolean} */ tucked) =>
      specs.filter((spec) => spec.advanced === tucked).map((spec) => optionField(spec, setup.options));
    fill(options, fields(false));
    fill(advanced, fields(true), seedField);
  };
  const clock = h("div.stacked");
  const drawClock = () => fill(clock, seats.length > 1 && clockField(setup.clock, (typed) => (setup.clock = typed)));
  const modes = h("div");
  const drawModes = () => {
    const choose = (/** @type {string} */ mode) => {
      setup.mode = mode;
      drawPlayers();
    };
    fill(modes, chips("mode", text("Who plays"), modesFor(seats.length), setup.mode, choose));
    drawPlayers();
    drawClock();
  };
  /** The options decide how many seats there are, and what they are called. */
  const followOptions = () => {
    const before = JSON.stringify(seats);
    try {
      seats = seatsOf(game, setup.options);
    } catch {
      // Start says what is wrong with them.
    }
    if (JSON.stringify(seats) !== before) drawModes();
  };
  const drawPresets = () => {
    const choose = (/** @type {Preset} */ preset) => {
      // A clock that came with the last preset goes with it.
      const last = game.info.presets.find(({ options }) => isSame(options, setup.options));
      if (last?.clock && writeClock(...last.clock) === setup.clock) setup.clock = "";
      if (preset.clock) setup.clock = writeClock(...preset.clock);
      setup.options = structuredClone(preset.options);
      drawClock();
      drawOptions();
      followOptions();
    };
    fill(presets, presetChips(game, setup.options, choose));
  };
  for (const fields of [options, advanced]) {
    for (const type of ["input", "change"]) {
      fields.addEventListener(type, () => {
        followOptions();
        drawPresets();
      });
    }
  }
  const hidesChoice = () => specs.some(({ key, advanced }) => advanced && key in setup.options);
  const submit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    begin.disabled = true;
    try {
      if (setup.mode === "friend") {
        await room.start(setup, seats.length);
        // Play on the home screen goes on meaning a game on this device.
        rememberSetup(game, { ...setup, mode: lastSetup(game).mode });
      } else {
        const replace = location.hash.startsWith("#/play/");
        startAsSetUp(game, setup, { replace, seed: seed.value.normalize("NFKC").trim() });
        rememberSetup(game, setup);
      }
      dialog.close();
    } catch (error) {
      fill(problem, explain(error));
      more.open ||= seed.value !== "" || hidesChoice();
      playSound("refused");
    }
    begin.disabled = false;
  };
  drawModes();
  drawPresets();
  drawOptions();
  const more = h("details", { open: hidesChoice() }, h("summary", {}, text("More options")), advanced);
  const begin = h("button.primary", { "data-command": "start", autofocus: true }, text("Start"));
  const form = h(
    "form.stacked",
    { onsubmit: submit },
    modes,
    players,
    presets,
    options,
    clock,
    more,
    h("footer", {}, problem, begin),
  );
  const dialog = openDialog(game.info.name, form);
}

/**
 * @param {number} seats
 * @returns {[string, Text][]}
 */
function modesFor(seats) {
  const watch = text("Watch");
  if (seats === 1)
    return [
      ["computer", textIn("not watch", "Play")],
      ["watch", watch],
    ];
  const people = seats === 2 ? text("Two people") : text("{seats} people", { seats });
  return [
    ["computer", text("Vs computer")],
    ["people", people],
    ...(hasRooms ? [/** @type {[string, Text]} */ (["friend", PLAY_A_FRIEND])] : []),
    ["watch", watch],
  ];
}

/**
 * @param {Game} game
 * @param {Options} current
 * @param {(preset: Preset) => void} choose
 */
function presetChips({ info }, current, choose) {
  if (info.presets.length === 0) return false;
  const all = [{ id: "", label: text("Default"), options: {}, clock: null }, ...info.presets];
  const chosen = all.find((preset) => isSame(preset.options, current));
  const choices = all.map(({ id, label }) => /** @type {[string, Text]} */ ([id, label]));
  const legend = text("Preset");
  return chips("preset", legend, choices, chosen?.id ?? "?", (id) =>
    choose(all.find((preset) => preset.id === id) ?? all[0]),
  );
}
