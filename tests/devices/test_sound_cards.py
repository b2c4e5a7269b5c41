import pytest

from tablebox.devices.audio.sound_cards import choices, find, outputs_to_try

PI_4 = """\
 0 [Headphones     ]: bcm2835_headpho - bcm2835 Headphones
                      bcm2835 Headphones
 1 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0
                      vc4-hdmi-0
 2 [vc4hdmi1       ]: vc4-hdmi - vc4-hdmi-1
                      vc4-hdmi-1
"""
I2S = " 3 [MAX98357A      ]: simple-card - MAX98357A\n                      MAX98357A\n"
USB = " 3 [Device         ]: USB-Audio - USB Audio Device\n       C-Media at usb-1.3, full speed\n"
PI_3 = PI_4.partition(" 1 [")[0] + " 1 [vc4hdmi        ]: vc4-hdmi - vc4-hdmi\n"
FULL_HD, ULTRA_HD, SMALL = "023a801871382d40", "08e80030f2705a80", "800c208030e02d10"
INTERLACED = "011d8018711c1620582c2500c48e2100009e"  # 1080i, with which many older sets begin
PC = " 0 [PCH            ]: HDA-Intel - HDA Intel PCH\n       HDA Intel PCH at 0xf7f10000 irq 31\n"


def cards_of(root, listing):
    (root / "proc/asound").mkdir(parents=True, exist_ok=True)
    (root / "proc/asound/cards").write_text(listing)
    return find(root)


def plug_in(root, socket, timing, flags):
    """`timing` is the start of the EDID's first timing, and `flags` byte 3 of its second block."""
    folder = root / f"sys/class/drm/card1-{socket}"
    folder.mkdir(parents=True)
    second = b"" if flags is None else bytes((2, 3, 4, flags)).ljust(128, b"\0")
    (folder / "edid").write_bytes((bytes(54) + bytes.fromhex(timing)).ljust(128, b"\0") + second)


@pytest.fixture
def tried(tmp_path):
    def outputs(listing, device=""):
        found = outputs_to_try(device, cards_of(tmp_path, listing))
        return [output and output.removeprefix("sysdefault:CARD=") for output in found]

    return outputs


def test_a_pi_tries_its_default_and_then_each_port(tried):
    assert tried(PI_4) == [None, "Headphones", "vc4hdmi0", "vc4hdmi1"]


@pytest.mark.parametrize(("card", "name"), [(I2S, "MAX98357A"), (USB, "Device")])
def test_a_fitted_speaker_comes_before_the_pis_own_outputs(tried, card, name):
    assert tried(PI_4 + card)[:2] == [name, None]


@pytest.mark.parametrize("listing", [PC + USB, "--- no soundcards ---\n"])
def test_other_computers_keep_their_default(tried, listing):
    assert tried(listing) == [None]


@pytest.mark.parametrize(
    ("listing", "socket", "timing", "flags", "first"),
    [
        (PI_4, "HDMI-A-1", FULL_HD, 0xF1, "vc4hdmi0"),
        (PI_4, "HDMI-A-2", ULTRA_HD, 0xF1, "vc4hdmi1"),
        (PI_3, "HDMI-A-1", FULL_HD, 0xF1, "vc4hdmi"),
        (PI_3, "HDMI-A-1", INTERLACED, 0xF1, "vc4hdmi"),
        (PI_4 + USB, "HDMI-A-1", FULL_HD, 0xF1, "Device"),
        (PI_4, "HDMI-A-1", SMALL, 0xF1, None),
        (PI_4, "HDMI-A-1", FULL_HD, 0xB1, None),  # a monitor without speakers
        (PI_4, "HDMI-A-1", FULL_HD, None, None),  # and one on DVI
    ],
)
def test_a_television_comes_before_the_jack(tried, tmp_path, listing, socket, timing, flags, first):
    plug_in(tmp_path, socket, timing, flags)
    assert tried(listing)[0] == first


def test_of_two_hdmi_sockets_the_one_with_the_television_is_meant(tried, tmp_path):
    plug_in(tmp_path, "HDMI-A-2", FULL_HD, 0xF1)
    assert tried(PI_4, "hdmi") == ["vc4hdmi1", "vc4hdmi0"]


def test_the_menu_is_given_each_kind_of_output_once_and_only_on_a_pi(tmp_path):
    hat = " 4 [sndrpihifiberry]: RPi-simple - snd_rpi_hifiberry_dac\n"
    found = choices(cards_of(tmp_path, PI_4 + USB + I2S + hat))
    assert found == ("headphones", "hdmi", "usb", "max98357a", "sndrpihifiberry")
    assert choices(cards_of(tmp_path, PC + USB)) == ()


def test_a_system_without_alsa_has_no_cards(tmp_path):
    assert find(tmp_path / "missing") == ()


@pytest.mark.parametrize(
    ("device", "expected"),
    [("HDMI", ["vc4hdmi0", "vc4hdmi1"]), ("usb", ["Device"]), ("plughw:1,0", ["plughw:1,0"])],
)
def test_a_named_device_is_never_replaced_by_another(tried, device, expected):
    assert tried(PI_4 + USB, device) == expected


def test_an_unknown_device_is_refused_with_the_names_that_exist(tried):
    with pytest.raises(LookupError, match=r'"usb" \(found: Headphones, vc4hdmi0, vc4hdmi1\)'):
        tried(PI_4, "usb")


PAD = " 3 [Controller     ]: USB-Audio - DualSense Wireless Controller\n"
PAD_ALIAS = "input:b0003v054Cp0CE6e8111-e0,1,3,15,k130,131,133,134,136,137,ra0,1,2,3,4,5,10,11,mlsf"
# A speakerphone with so many buttons that their codes run on into a joystick's.
PHONE_ALIAS = "input:b0003v0B0Ep0412e0100-e0,1,3,4,k72,73,F8,100,101,120,121,ra20,28,m4,lsfw"


def usb_card(root, number, alias, under="0003:054C:0CE6.0001/input"):
    """The card is one interface of a USB device, and the keys are another."""
    device = root / f"sys/devices/usb1/1-{number}"
    (keys := device / f"1-{number}:1.3" / under / "input7").mkdir(parents=True)
    (keys / "modalias").write_text(alias)
    (audio := device / f"1-{number}:1.0").mkdir()
    (card := root / f"sys/class/sound/card{number}").mkdir(parents=True)
    (card / "device").symlink_to(audio)


@pytest.mark.parametrize("under", ["0003:054C:0CE6.0001/input", "input"])
def test_a_gamepad_never_takes_the_sound_unless_it_is_named(tried, tmp_path, under):
    plug_in(tmp_path, "HDMI-A-1", FULL_HD, 0xF1)
    usb_card(tmp_path, 3, PAD_ALIAS, under)
    assert tried(PI_4 + PAD) == ["vc4hdmi0", None, "Headphones", "vc4hdmi1"]
    assert choices(cards_of(tmp_path, PI_4 + PAD)) == ("headphones", "hdmi")
    assert tried(PI_4 + PAD + USB.replace("3", "4", 1), "usb") == ["Device"]
    assert tried(PI_4 + PAD, "dualsense") == ["Controller"]


def test_a_gamepad_that_is_alsas_first_card_is_not_reached_as_the_default(tried, tmp_path):
    usb_card(tmp_path, 0, PAD_ALIAS)
    first = PAD.replace("3", "0", 1)
    assert tried(first + " 1 [vc4hdmi        ]: vc4-hdmi - vc4-hdmi\n") == ["vc4hdmi"]
    with pytest.raises(LookupError, match="game controller"):
        tried(first)


def test_a_speakerphone_is_a_speaker_whatever_keys_it_has(tried, tmp_path):
    usb_card(tmp_path, 3, PHONE_ALIAS)
    assert tried(PI_4 + USB)[0] == "Device"
