// A table's page, from its lobby to its results. Each module listens for frames by itself.
import "./typing.js";
import "./moves.js";
import "./hand.js";
import "./seats.js";
import "./reveal.js";
import "./attention.js";
import "./clock.js";
import "./panels.js";
import "./chat.js";
import "./hint.js";
import "./aids.js";
import "./flip.js";
import "./draft.js";
import "./team.js";
import "./keys.js";
import "./next-game.js";
import "./way-home.js";
