// Fonts cannot be downloaded, so each one is the page's own.
// The proxy is the prototype, because a bundler copies only an export object's own names.
module.exports = Object.create(new Proxy({}, { get: () => () => ({ className: "", variable: "", style: {} }) }));
