// React itself moves titles and meta tags into the head.
export { Fragment as default } from "react";
