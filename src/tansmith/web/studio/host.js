// `tansmith play` answers for this file with true, so that an exported site never has to ask for a server.

/** @type {boolean} */
export const SERVED = false;
