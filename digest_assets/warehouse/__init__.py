"""All SQL: state, migrations, models, checks and the snapshot."""
