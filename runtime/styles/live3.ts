/** Goes into a production bundle whose class names are put together at run time. */

import { start } from "./page";
import { engine } from "./tailwind3";

void start(engine, LIVE_STYLES);
