"""The lark grammars, which ship in the wheel as `symgame.grammar`."""
