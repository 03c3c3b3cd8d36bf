// Answering the program. A choice carries the question of the scene on the screen, so the program ignores
// it if the table has moved on. And for a moment after the question changes the page is "settling": a click
// then was meant for the screen before, and must not hit whatever has taken its place.

/** @import { Message, PageInput } from "wire" */
/** @import { Connection } from "./page.js" */

/** @type {Connection | null} */
let connection = null;
/** @type {number | null} */
let question = null;
let settlingTimer = 0;

/** @param {Connection} opened */
export function answerThrough(opened) {
  connection = opened;
}

/** @param {Message} message */
export function noteQuestion({ scene, limits }) {
  if (question !== null && question !== scene.question) {
    const { classList } = document.body;
    classList.add("settling");
    clearTimeout(settlingTimer);
    settlingTimer = setTimeout(() => classList.remove("settling"), limits.reaction_seconds * 1000);
  }
  question = scene.question;
}

export const isSettling = () => document.body.classList.contains("settling");

/** @param {PageInput} input */
export const send = (input) => connection?.send(input);

/** @param {string} id */
export const choose = (id, text = "") => send({ type: "choice", id, question: question ?? 0, text });

/** @param {string} text */
export const sendTyped = (text) => send({ type: "typed", text });
