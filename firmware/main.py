# Euchre Companion's lights. `euchre-companion device flash` knows this file by these first words.
import micropython

# Any byte may come down the wire, so 0x03 must not stop us. However we end, the REPL gets it back.
micropython.kbd_intr(-1)
try:
    from euchre_lights import pico

    pico.run()
finally:
    micropython.kbd_intr(3)
