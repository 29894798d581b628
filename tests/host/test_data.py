from maquette.host.data import from_json, unpack


def test_an_imported_value_that_is_not_text_is_stored_as_an_app_would_store_it():
    content = '\ufeff{"local": {"menu": {"name": "Café", "sizes": [1, 2]}}}\r\n'.encode()
    assert unpack(from_json(content)["local"]['"menu"']) == '{"name":"Café","sizes":[1,2]}'
