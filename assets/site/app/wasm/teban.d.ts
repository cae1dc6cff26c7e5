// Written by `TEBAN_DECLARE=1 cargo test -p teban-web --test declarations`.
/* tslint:disable */
/* eslint-disable */
import type * as data from "../types.js";


/**
 * A [`Backup`].
 */
export class Backup {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Adds a collection, from what is stored of it and its file.
     */
    addCollection(about: string, source: Uint8Array | number[]): void;
    /**
     * All that it holds but the collections' files.
     */
    contents(): [data.BackedUpGame[], Record<string, string>, string[]];
    /**
     * A backup with no collections yet.
     */
    constructor(games: data.BackedUpGame[], kept: Record<string, string>);
    /**
     * Reads and checks a file.
     */
    static read(bytes: Uint8Array | number[]): Backup;
    /**
     * The file of the collection at an index.
     */
    source(index: number): Uint8Array;
    /**
     * The file.
     */
    write(): string;
}

/**
 * An [`Exercise`], on the clock of `performance.now()`. Its methods are that type's.
 */
export class Exercise {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    game(): Match;
    static lesson(game: string, beat_ms: number): Exercise;
    static puzzle(puzzle: data.Puzzle, stored: string | null | undefined, beat_ms: number): Exercise;
    send(command: data.ExerciseCommand): data.ExerciseEffect[];
    update(stored: string | null | undefined, today: number): string;
    view(): data.ExerciseView;
    wakeAt(): number | undefined;
}

/**
 * A match as a file.
 */
export class ExportedFile {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * The file's content. Nothing may be asked after it.
     */
    intoBytes(): Uint8Array<ArrayBuffer>;
    /**
     * Writes a match in the format with this id.
     */
    constructor(game: Match, format: string);
    /**
     * What the format could not hold.
     */
    notes(): data.Text[];
}

/**
 * A [`Library`]. The methods without documentation of their own are its.
 */
export class Library {
    free(): void;
    [Symbol.dispose](): void;
    clear(shelf: string): void;
    constructor();
    /**
     * Adds a run of a collection's index. Returns false if the index must be made again.
     */
    extend(shelf: string, run: string): boolean;
    openings(): data.Text[];
    /**
     * Reads one of the player's games, and gives the number that its rows will have.
     */
    readOwn(link: string, seat?: number | null): number;
    search(filter: data.Filter, from: number, to: number): data.Found;
    /**
     * Puts these of the games that have been read on the player's shelf, in place of what was there.
     */
    shelveOwn(numbers: Uint32Array | number[]): void;
}

/**
 * A [`Match`]. Other modules may add `impl` blocks of their own.
 */
export class Match {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * The match in a link.
     */
    static fromLink(link: string): Match;
    /**
     * The link without the review, which would make it many times as long. It uses the match up.
     */
    intoSharedLink(): string;
    /**
     * Whether it is a game to study and not one to play on in: it was shared from the analysis
     * board, has comments or marks, or has ended and has variations.
     */
    isAnnotated(): boolean;
    /**
     * Whether it was shared as a puzzle.
     */
    isPuzzle(): boolean;
    /**
     * The record as a link.
     */
    link(): string;
    /**
     * The match in a link, or in a record's JSON.
     */
    static load(text: string): Match;
    /**
     * The record's JSON. One too large to be read back is refused.
     */
    record(): string;
    /**
     * The choices for playing it again.
     */
    rematch(stored_purse?: string | null): data.Start;
    /**
     * See [`Match::set_tag`].
     */
    setTag(key: string, value: string): void;
    /**
     * A new match, with the medals of the stored purse where they apply.
     */
    static start(start: data.Start, stored_purse?: string | null): Match;
    /**
     * See [`Match::transcript`].
     */
    transcript(lang: string): string;
    /**
     * What lists and forms show of it.
     */
    view(): data.Summary;
}

/**
 * One game of a file, as far as it could be read.
 */
export class Reading {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * All that is known of it but the game.
     */
    about(): data.FileSummary;
    /**
     * The game, or after an error its valid beginning. It is given once.
     */
    take(): Match | undefined;
}

/**
 * A [`Client`]. The methods without documentation of their own are its.
 */
export class RoomClient {
    free(): void;
    [Symbol.dispose](): void;
    act(action: data.RoomAction, now: number): void;
    closed(now: number): void;
    command(command: data.Command, now: number): void;
    /**
     * The table as text, for a screen reader.
     */
    describe(): data.Text;
    constructor(token: string | null | undefined, beat_ms: number, now: number);
    nextEffect(): data.RoomEffect | null;
    opened(now: number): void;
    received(text: string, now: number): void;
    room(): data.RoomView;
    steps(from: number, to: number): data.Step[];
    takeSeat(token: string, now: number): void;
    tick(now: number): void;
    view(): data.View | null;
    wakeAt(): number | undefined;
    wake(now: number): void;
}

/**
 * A [`Session`]. The methods without documentation of their own are its.
 */
export class Session {
    free(): void;
    [Symbol.dispose](): void;
    answer(task: number, advice: data.Advice, now: number): void;
    command(command: data.Command, now: number): void;
    /**
     * The table as text, for a screen reader.
     */
    describe(): data.Text;
    /**
     * Says why an opponent has no answer.
     */
    fail(task: number, cause: string, now: number): void;
    /**
     * A copy of the match.
     */
    game(): Match;
    nextEffect(): data.Effect | null;
    /**
     * Goes on with a match, which `key` names in the statistics.
     */
    constructor(game: Match, key: string, beat_ms: number, now: number);
    progress(task: number, advice: data.Advice): void;
    saved(is_saved: boolean): void;
    steps(from: number, to: number): data.Step[];
    tick(now: number): void;
    /**
     * Takes a stored part of the profile, and gives it back if it has changed.
     */
    update(kept: data.Kept, stored?: string | null): string | undefined;
    view(): data.View;
    wakeAt(): number | undefined;
}

/**
 * A [`StudySession`], on the clock of `performance.now()`.
 */
export class StudySession {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * All that a reload would lose besides the game.
     */
    bookmark(): string;
    /**
     * What the library's games played from the position on the board, and how many they are in words.
     */
    explore(library: Library): [data.Exploration, data.Text];
    /**
     * A copy of the game, at this position.
     */
    game(): Match;
    /**
     * The link that opens on the analysis board.
     */
    link(): string;
    /**
     * Merges a file into the study.
     */
    merge(bytes: Uint8Array | number[]): data.StudyEffect[];
    /**
     * Puts a match on the board, and uses it up.
     */
    constructor(game: Match, source: data.StudySource, notes: data.Text[]);
    /**
     * Shows another reading of the same file, and uses it up.
     */
    reopen(game: Match, notes: data.Text[]): data.StudyEffect[];
    /**
     * Goes back to a bookmark.
     */
    restore(bookmark: string): void;
    /**
     * The moves that start from the plies `from..to`.
     */
    rows(from: number, to: number): data.Row[];
    /**
     * Takes a command.
     */
    send(command: data.StudyCommand): data.StudyEffect[];
    /**
     * The game of the next effect that has one.
     */
    takeGame(): Match | undefined;
    /**
     * The board as it stands.
     */
    view(): data.StudyView;
}

/**
 * The stored progress, with these puzzles due.
 */
export function addPuzzles(stored: string | null | undefined, today: number, puzzles: data.Puzzle[]): string;

/**
 * The answer to a session's task, about the match in a link.
 */
export function answerTask(link: string, task: data.Task, memory?: string | null): data.Advice;

/**
 * A game's own pictures.
 */
export function artOf(game: string): data.Art;

/**
 * A time as a clock shows it.
 */
export function clockFace(ms: number): string;

/**
 * What the purse holds, in words.
 */
export function describePurse(stored: string | null | undefined, game: string): data.Text;

/**
 * Whether a game's lesson has been played to its end.
 */
export function hasLearned(stored: string | null | undefined, game: string): boolean;

/**
 * Reads and indexes a file, in a worker. `about` is what was stored of it, if it is not new.
 */
export function indexCollection(bytes: Uint8Array | number[], name: string, about?: string | null): data.Indexed;

export function install_teban_catalog(): void;

/**
 * Rules on a move in a puzzle. It runs in a worker.
 */
export function judgeMove(job: object): data.Ruling;

/**
 * The options that carry over to the next game: no set-up position, and no stake.
 */
export function lastingOptions(game: string, options: data.Options): data.Options;

/**
 * The learning curve, and its last point in words.
 */
export function learningCurve(stored?: string | null): data.Learning;

/**
 * The runs of puzzles on offer, with how each stands.
 */
export function listCourses(stored: string | null | undefined, today: number): data.Offered[];

/**
 * The encodings that a menu offers, each with the people who use it.
 */
export function listEncodings(): [string, data.Text][];

/**
 * Each game with its opponents.
 */
export function listGames(): data.Game[];

/**
 * Takes the starter set, which the page has fetched.
 */
export function loadStarterSet(text: string): void;

/**
 * The stored memory with the games of a file added.
 */
export function mergeMemory(stored: string | null | undefined, file: string): string;

/**
 * The stored progress, with a backup's added.
 */
export function mergeProgress(stored: string | null | undefined, other: string): string;

/**
 * The moves that holding these dice makes.
 */
export function movesForDice(dice: data.Dice, picked: number[]): data.Button[];

/**
 * The next puzzles of a course, of which there is at least one.
 */
export function nextPuzzles(stored: string | null | undefined, today: number, course: data.Course, count: number): data.Puzzle[];

/**
 * The figures and the chart of a run of games, and the options that they are for.
 */
export function odds(game: string, options: data.Options, games: string, payback: string, bars: number): data.Odds;

/**
 * One game of a collection.
 */
export function openListed(about: string, bytes: Uint8Array | number[], number: number): Match;

/**
 * The names of a board's cells, and how it is set out.
 */
export function planBoard(grid: data.Grid): data.BoardPlan;

/**
 * The rows of a QR code, true where it is dark; none if the text is too long for one.
 */
export function qrCode(text: string): boolean[][];

/**
 * A clock as it was typed, in the form that a server takes.
 */
export function readClock(typed: string): NonNullable<data.View['clock']>;

/**
 * Reads a file's game at `index`, with the options that it leaves out taken from `options`. An
 * `encoding` that is not empty overrules the file's.
 */
export function readFile(bytes: Uint8Array | number[], name: string, index: number, options: data.Options, encoding: string): Reading;

/**
 * Checks each game of a file, or a link, as a puzzle. It runs in a worker.
 */
export function readProblems(bytes: Uint8Array | number[], name: string): data.Problem[];

/**
 * What the memory holds of a match's position.
 */
export function recallMatch(stored: string | null | undefined, game: Match): data.MemoryNode;

/**
 * Does a job of the analysis board, in a worker.
 */
export function runStudyJob(job: data.StudyJob, memory?: string | null): data.StudyReport;

/**
 * A game's table a few moves in, and a diagram of its board if it has one.
 */
export function sampleOf(game: string): { scene: data.Scene, diagram: string | null };

/**
 * What comes of choosing `cell` after `path`; with no cell, where `path` stands.
 */
export function selectCell(grid: data.Grid, path: number[], cell?: number | null): data.Selection;

/**
 * The options for a new game, with the purse's medals if they name none.
 */
export function stake(stored: string | null | undefined, game: string, options: data.Options): data.Options;

/**
 * One game's results, as pairs of an opponent and a tally.
 */
export function tallies(stored: string | null | undefined, game: string): [string, data.Tally][];

/**
 * The stored memory after up to `games` games of training.
 */
export function trainMemory(stored: string | null | undefined, games: number, seed: number): string;

/**
 * The clocks that the form offers.
 */
export function usualClocks(): string[];

/**
 * What the memory holds after these moves.
 */
export function walkMemory(stored: string | null | undefined, moves: string[]): data.MemoryNode;

/**
 * One page of a game's table: the page with row `near`, or else with the match's position.
 */
export function winningTable(game: string, options: data.Options, page_rows: number, near?: number | null, link?: string | null): data.TablePage;

/**
 * Puzzles as a page to print.
 */
export function worksheet(puzzles: data.Puzzle[], lang: string): string;

export default function init(how: { module_or_path: WebAssembly.Module }): Promise<{ memory: WebAssembly.Memory }>;
