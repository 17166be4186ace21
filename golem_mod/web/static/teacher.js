/** The teacher's page and the projector. */

import { follow } from "./live.js";
import "./upload.js";

follow();
