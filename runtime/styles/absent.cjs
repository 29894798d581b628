// Stands in for the Node modules that Tailwind 3 imports, and never calls in a page.
module.exports = {};
