// Fonts cannot be downloaded, so each one is the page's own.
module.exports = new Proxy({}, { get: () => () => ({ className: "", variable: "", style: {} }) });
