"""Gives the drive to the device, unless Menu is held. It must print nothing and never raise:
any output makes CircuitPython rewrite boot_out.txt, and with it the FAT.
"""

try:
    import board
    import digitalio
    import storage
    import usb_hid
    import usb_midi

    from birdtable.pins import gpio

    usb_hid.disable()
    usb_midi.disable()
    menu = digitalio.DigitalInOut(getattr(board, "GP" + str(gpio("BUTTON_MENU"))))
    menu.switch_to_input(digitalio.Pull.UP)
    if menu.value:
        storage.remount("/", readonly=False)
    menu.deinit()
except Exception:
    pass  # The drive stays the computer's, so it can be mended; the device says it cannot save.
