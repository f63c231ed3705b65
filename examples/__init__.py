"""The bundled games, which ship in the wheel as `symgame.examples`."""
