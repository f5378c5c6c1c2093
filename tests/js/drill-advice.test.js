// @ts-check
import assert from "node:assert/strict";
import { test } from "node:test";
import { advise } from "../../tokenflip_site/static/tokenflip/js/learn/advice.js";
import { checkLine } from "../../tokenflip_site/static/tokenflip/js/learn/line-check.js";
import { Position } from "../../tokenflip_site/static/tokenflip/js/position.js";

const solution = [1, 7, 14, 20, 24];
const start = Position.blank(5, 5).press(...solution);
const drill = {
  attempt: null,
  task: "Task",
  edge: null,
  in_pencil: true,
  slip: "Slip",
  solution,
  line: [],
  rules: [],
};
const play = { start, presses: [], marks: [], isLast: false };

test("marks are read as a chase from whichever edge explains them", () => {
  assert.equal(checkLine(start, solution, 5).verdict, "works");
  assert.equal(checkLine(start, [20, 1], 5).verdict, "going");
  assert.equal(checkLine(start, [0, 10, 12], 5).verdict, "going");
  assert.deepEqual(checkLine(start, [0, 10, 12, 13, 14], 5), { verdict: "over-par", token: 10 });
  assert.equal(checkLine(start, [0, 10, 12, 13, 14, 15, 17, 19, 20, 23], 12).verdict, "stranded");
});

test("a needless mark and a missed one are both slips in counting", () => {
  assert.deepEqual(checkLine(start, [0, 10, 11], 5, ["top"]), { verdict: "miscounted", token: 6 });
  assert.deepEqual(checkLine(start, [0, 10, 12, 13, 15], 5, ["top"]), {
    verdict: "miscounted",
    token: 9,
  });
});

test("a wrong press or an undo puts par out of reach", () => {
  assert.deepEqual(advise(drill, { ...play, presses: [1, 2] }), {
    text: "Slip",
    isWrong: true,
    slipped: true,
    clue: [2],
  });
  assert.equal(advise(drill, { ...play, presses: [1, 7, 1] }).text, "Slip");
  assert.match(advise(drill, { ...play, presses: [1, 1] }).text, /no move back/);
  assert.equal(advise(drill, { ...play, presses: [1, 7] }).slipped, undefined);
});

test("right marks in any order are left alone, and the last drill gives no verdict", () => {
  assert.equal(advise(drill, { ...play, marks: [7, 14, 20] }).text, "Task");
  const lines = [solution, [0, 10, 12, 13, 14]];
  const [good, bad] = lines.map((marks) => advise(drill, { ...play, marks }).text);
  assert.match(good, /play your marks/);
  assert.match(bad, /Tap Clear/);
  assert.match(
    advise(drill, { ...play, marks: lines[1], hasGuess: true }).text,
    /Rub out the guess/,
  );
  const [first, second] = lines.map((marks) => advise(drill, { ...play, marks, isLast: true }));
  assert.deepEqual(first, second);
});

test("the sure method explains presses that cancel, and black tokens with no rule", () => {
  const rules = [
    { token: 20, presses: [0, 1] },
    { token: 21, presses: [0, 1, 2] },
  ];
  const start = new Position({ board: ["wwwww", "wwwww", "wwwww", "wwwww", "bbwbb"] });
  const said = (presses) =>
    advise({ ...drill, slip: null, rules }, { ...play, start, presses }).text;
  assert.match(said([]), /no blue ring will come right/);
  assert.match(said([2]), /other presses cancel/);
  assert.match(said([0, 1, 0, 1, 2]), /presses are made/);
});

test("the sure method's table shows from the end of the chase until its presses are made", () => {
  const rules = [
    [0, 1],
    [0, 1, 2],
    [1, 2],
  ].map((presses, column) => ({ token: 20 + column, presses }));
  const sure = { ...drill, slip: null, rules };
  const chased = new Position({ board: ["wwwww", "wwwww", "wwwww", "wwwww", "wwbbb"] });
  const applying = [[], [1], [1, 2], [1, 2, 5]].map(
    (presses) => advise(sure, { ...play, start: chased, presses }).applying,
  );
  assert.deepEqual(applying, [[rules[2]], [rules[2]], undefined, undefined]);
});
