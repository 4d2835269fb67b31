// One table's scoreboard, on a page of its own.

import { keepAwake } from "../awake.js";
import { find } from "../dom.js";
import { isOrganiser, showTableLinks } from "../frame.js";
import { follow } from "../live.js";
import { Board } from "./board.js";
import { switchBoards } from "./switching.js";

const isOneOfSeveral = Boolean(new URLSearchParams(location.search).get("table"));
const board = new Board(find("#board"), { named: isOneOfSeveral, editable: isOrganiser });

follow(`/api/board${location.search}`, (view) => {
  board.show(view);
  showTableLinks(view);
  if (view?.has_others) switchBoards();
});
keepAwake();
