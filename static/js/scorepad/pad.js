import "../site/share.js";
import { keepDraft, readDraft } from "./draft.js";

const { code, deals } = document.getElementById("pad").dataset;
if (readDraft(code)?.number <= Number(deals)) keepDraft(code, null);
