// The new-game form, made from a game's options.

/** @import { Game, OptionSpec, Options, Text } from "../types.js" */
import { checkbox, chips, field, select } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { fill, h } from "../core/dom.js";
import { hooks } from "../core/hooks.js";
import { formatNumber, text } from "../core/i18n.js";
import { explain } from "../core/notices.js";
import { playSound } from "../core/sound.js";
import { lastSetup, rememberSetup, seatsOf, startFrom, startGame } from "./start.js";

export const NEW_GAME = text("New game", "新しい対局", "新对局");
const RANDOM = text("Random", "ランダム", "随机");

/** @param {Game} game */
export function openSetup(game) {
  const setup = lastSetup(game);
  const seats = seatsOf(game, setup.options);
  const players = h("div.stacked");
  const options = h("div.fields");
  const advanced = h("div.fields");
  const problem = h("p.problem", { role: "alert" });
  const seed = h("input", { name: "seed", inputmode: "numeric", autocomplete: "off", placeholder: RANDOM });

  /** @type {(key: "opponent" | "rival" | "seat", legend: Text, choices: [string, Text][]) => HTMLElement} */
  const pick = (key, legend, choices) => chips(key, legend, choices, setup[key], (value) => (setup[key] = value));
  const drawPlayers = () => {
    const levels = game.opponents.map(({ id, name }) => /** @type {[string, Text]} */ ([id, name]));
    const sides = seats.map(({ name }, at) => /** @type {[string, Text]} */ ([`${at}`, name]));
    const versus = setup.mode === "computer" && seats.length > 1;
    const level = text("Opponent", "対戦相手", "对手");
    fill(
      players,
      setup.mode === "watch" &&
        pick("rival", seats.length > 1 ? seats[0].name : text("Player", "プレイヤー", "玩家"), levels),
      setup.mode === "watch" &&
        seats.length > 1 &&
        pick("opponent", seats.length === 2 ? seats[1].name : level, levels),
      versus && pick("opponent", level, levels),
      versus &&
        !game.info.seats_after_setup &&
        pick("seat", text("You play", "あなたの手番", "你执"), [...sides, ["random", RANDOM]]),
    );
  };
  const defaults = Object.assign({}, ...hooks.defaults.map((of) => of(game)));
  const specs = game.info.options.map((spec) => ({ ...spec, default: defaults[spec.key] ?? spec.default }));
  const drawOptions = () => {
    const fields = (/** @type {boolean} */ tucked) =>
      specs.filter((spec) => spec.advanced === tucked).map((spec) => optionField(spec, setup.options));
    fill(options, fields(false));
    fill(advanced, fields(true), field(text("Seed", "シード", "种子"), seed));
  };
  const modes = chips("mode", text("Who plays", "遊び方", "玩法"), modesFor(seats.length), setup.mode, (mode) => {
    setup.mode = mode;
    drawPlayers();
  });
  const presets = presetChips(game, setup.options, (preset) => {
    setup.options = structuredClone(preset);
    drawOptions();
  });
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    try {
      startGame(
        { ...startFrom(game, setup), seed: seed.value.normalize("NFKC").trim() },
        { replace: location.hash.startsWith("#/play/") },
      );
      rememberSetup(game, setup);
      dialog.close();
    } catch (error) {
      fill(problem, explain(error));
      playSound("refused");
    }
  };
  drawPlayers();
  drawOptions();
  const more = h("details", {}, h("summary", {}, text("More options", "詳しい設定", "更多选项")), advanced);
  const begin = h("button.primary", { "data-command": "start", autofocus: true }, text("Start", "はじめる", "开始"));
  const form = h(
    "form.stacked",
    { onsubmit: submit },
    modes,
    players,
    presets,
    options,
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
  const watch = text("Watch", "観戦", "观战");
  if (seats === 1)
    return [
      ["computer", text("Play", "自分で遊ぶ", "自己玩")],
      ["watch", watch],
    ];
  const people =
    seats === 2 ? text("Two people", "2人で", "双人") : text(`${seats} people`, `${seats}人で`, `${seats}人`);
  return [
    ["computer", text("Vs computer", "コンピューターと", "人机对战")],
    ["people", people],
    ["watch", watch],
  ];
}

/**
 * @param {Game} game
 * @param {Options} current
 * @param {(options: Options) => void} choose
 */
function presetChips({ info }, current, choose) {
  if (info.presets.length === 0) return false;
  const all = [{ id: "", label: text("Default", "標準", "默认"), options: {} }, ...info.presets];
  const chosen = all.find((preset) => JSON.stringify(preset.options) === JSON.stringify(current));
  const choices = all.map(({ id, label }) => /** @type {[string, Text]} */ ([id, label]));
  const legend = text("Preset", "プリセット", "预设");
  return chips("preset", legend, choices, chosen?.id ?? "?", (id) =>
    choose(all.find((preset) => preset.id === id)?.options ?? {}),
  );
}

/**
 * A control that edits one option in place. What is typed goes to the engine as it is, to be checked there.
 * @param {OptionSpec} spec
 * @param {Options} options
 */
export function optionField({ key, label, kind, default: standard }, options) {
  const current = `${options[key] ?? standard ?? ""}`;
  const change = (/** @type {string} */ value) => (value.trim() === "" ? delete options[key] : (options[key] = value));
  if (kind.type === "flag") return checkbox(label, current === "true", (checked) => change(`${checked}`));
  if (kind.type === "choice") {
    const choices = kind.choices.map(([value, name]) => /** @type {[string, Text]} */ ([`${value}`, name]));
    const menu = select(
      standard === null ? [["", text("Automatic", "おまかせ", "自动")], ...choices] : choices,
      current,
      change,
    );
    menu.name = key;
    return field(label, menu);
  }
  const input = h("input", {
    name: key,
    value: current,
    placeholder: standard === null ? kind.type === "int" && text("Automatic", "おまかせ", "自动") : `${standard}`,
    inputmode: kind.type === "int" && kind.min >= 0 && "numeric",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    oninput: () => change(input.value),
  });
  const range = kind.type === "int" && `${formatNumber(kind.min)} – ${formatNumber(kind.max)}`;
  const form = kind.type === "word" ? kind.form : text("Separated by commas", "カンマ区切り", "用逗号分隔");
  return field(label, input, h("small", {}, range || form));
}

/**
 * The options that a game is played with, in words.
 * @param {Game} game
 * @param {Options} options
 * @returns {[Text, Text | string][]}
 */
export function describeOptions({ info }, options) {
  const given = info.options.filter(({ key }) => `${options[key] ?? ""}` !== "");
  return given.map(({ key, label, kind }) => {
    const value = options[key];
    if (kind.type === "flag") return [label, value ? text("On", "あり", "开") : text("Off", "なし", "关")];
    const name = kind.type === "choice" && kind.choices.find(([choice]) => choice === value)?.[1];
    return [label, name || [value].flat().join(", ")];
  });
}
