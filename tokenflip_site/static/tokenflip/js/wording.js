// Numbers in sentences.
export const figure = (number) => number.toLocaleString("en");

export const counted = (number, one, many = `${one}s`) => `${figure(number)} ${number === 1 ? one : many}`;

export const presses = (number) => counted(number, "press", "presses");
