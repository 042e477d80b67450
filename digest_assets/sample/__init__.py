"""The bundled sample: blogs of fictional companies, written out as feeds dated relative to today."""
