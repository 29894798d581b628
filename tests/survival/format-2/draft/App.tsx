import content from "./content.json";

export default () => <p>Goodbye {content.name} {localStorage.visits}</p>;
