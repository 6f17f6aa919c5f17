import pytest

from mazemouse.errors import BadInput
from mazemouse.profiles import load_profile
from mazemouse_sim.bundle import bundled

GEMINI = bundled("hardware/gemini.toml").read_text()


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "mine.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_profile(path)

    return load


def test_a_profile_names_its_base_and_only_what_differs(load):
    expected = load_profile("gemini-sprint")
    expected["name"] = "mine"
    expected["pins"].update(mezzanine_leds=[10, 25], left_encoder=[9, 8])
    expected["polarity"]["left_motor"] = -1
    expected["wheels"]["counts_per_turn"] = 1400.0
    assert expected == load("""
        base = "gemini-sprint"
        polarity.left_motor = -1
        wheels.counts_per_turn = 1400
        [pins]
        mezzanine_leds = [10, 25]
        left_encoder = [9, 8]
    """)


def test_numbers_get_the_types_that_the_firmware_expects(load):
    profile = load('base = "gemini"\nwheels.track_mm = 80\nlink.baud = 9600.0')
    assert repr((profile["wheels"]["track_mm"], profile["link"]["baud"])) == "(80.0, 9600)"


@pytest.mark.parametrize(
    "content",
    [
        GEMINI.replace("\n", "  \r\n").encode("utf-8-sig"),
        GEMINI.encode("utf-16"),
        GEMINI.encode("utf-16-le"),
        f"# caf\xe9\n{GEMINI}".encode("cp1252"),
        GEMINI.replace("\n", "\r\t").rstrip(),
        GEMINI.replace('"gemini"', "\u201cgemini\u201d").replace(" = ", "\u00a0= "),
        GEMINI.replace("false", "False"),
        f"```toml\n{GEMINI}```",
    ],
    ids=["Notepad", "UTF-16", "no BOM", "cp1252", "CR", "word processor", "Python", "Markdown"],
)
def test_a_profile_as_people_save_it_reads_as_the_clean_one(load, content):
    assert load(content) == load_profile("gemini")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("wheels.trak_mm = 80", "no key wheels.trak_mm. Did you mean wheels.track_mm"),
        ("body.track_mm = 80", "no key body.track_mm. Did you mean wheels.track_mm"),
        ("track_mm = 80", "no key track_mm. Did you mean wheels.track_mm"),
        ("wheel.track_mm = 80", "no table [wheel]. Did you mean wheels"),
        ("wheels = 2", "wheels is a table"),
        ("wheels.track_mm = 0.076", "wheels.track_mm is 0.076. Make it a number from 30"),
        ("wheels.track_mm = nan", "wheels.track_mm is nan"),
        ('wheels.track_mm = "wide"', "wheels.track_mm is 'wide'"),
        ("wheels.track_mm = 76,5", "line 2"),
        ("polarity.gyro = true", "Make it 1 or -1"),
        ("pins.leds = [20, 19]", "a list of 3"),
        ("pins.left_button = 30", "pins.left_button is 30"),
        ("pins.left_button = 2", "GPIO 2 is given to both pins.left_motor and pins.left_button"),
        ("pins.left_button = 24", "GPIO 24, which a Pico keeps"),
        ("pins.left_sensor = 10", "GPIO 10, which cannot be an analogue input"),
        ("pins.left_encoder = [8, 10]", "two neighbouring pins"),
        ("pins.right_motor = [18, 5]\npins.leds = [20, 19, 10]", "share one PWM channel"),
        ("pins.uart = [1, 0]", "GPIO 1, which cannot be TX"),
        ("pins.i2c = [16, 11]", "GPIO 11, which cannot be SCL with SDA on GPIO 16"),
        ("body.chamfer_mm = 50", "body.chamfer_mm"),
        ("format = 2", "Upgrade mazemouse"),
    ],
)
def test_a_wrong_key_value_or_pin_is_named(load, line, cause):
    with pytest.raises(BadInput) as refusal:
        load(f'base = "gemini-sprint"\n{line}')
    assert cause in str(refusal.value)
    assert "mine.toml" in str(refusal.value)


def test_with_no_gyro_its_pins_are_free(load):
    assert load('base = "gemini"\npins.left_button = 16')["pins"]["left_button"] == 16


def test_a_missing_key_base_or_file_is_named(load):
    with pytest.raises(BadInput, match="track_mm is missing"):
        load(GEMINI.replace("track_mm", "# track_mm"))
    with pytest.raises(BadInput, match="base is 'taurus'"):
        load('base = "taurus"')
    with pytest.raises(BadInput, match="gemini, gemini-sprint"):
        load_profile("taurus")
