/** Something in the command line or the settings that stops the start. Never holds a secret. */
export class StartError extends Error {}
