"""The staff's screens. `menu` lists them; `lists` and `actions` are what most are made of."""
