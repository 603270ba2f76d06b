"""The playground's drawings. Their styles are in playground.css, their listening in playground.js."""
