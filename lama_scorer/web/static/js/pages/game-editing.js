// The second script of a game's page, which runs once pages/game.js has drawn the standings.
import { installForOffline } from "../offline/install.js";
import { allowEditing } from "./editing.js";

allowEditing();
installForOffline();
