/** The host page in Maquette's own windows. */

import { connect } from "../python";
import { relay } from "./relay";

relay(connect);
