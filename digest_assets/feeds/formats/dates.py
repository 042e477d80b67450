"""Dates as publishers write them, to naive UTC."""

import re
import unicodedata
from datetime import UTC, datetime, timedelta

# Whole names and stems of names; every opening of three or more letters that fits one month alone is accepted.
_MONTH_NAMES = (
    "january januar janner janvier enero janeiro gennaio januari ianuarie tammikuuta stycznia styczen leden ledna ocak"
    " января январь січня січень ιανουαριου gener",
    "february februar fevrier febrero fevereiro febbraio februari februarie helmikuuta lutego luty unora subat"
    " февраля февраль лютого лютии φεβρουαριου febrer",
    "march marz maerz mrz mars marzo marco maart mrt marts martie marcius maaliskuuta marca marzec brezen brezna mart"
    " марта березня березень μαρτιου maret",
    "april avril abril aprile aprilie aprilis huhtikuuta kwietnia kwiecien duben dubna nisan"
    " апреля апрель квітня квітень απριλιου",
    "may mai mayo maio maggio mei maja majus toukokuuta kveten kvetna mayis мая маи травня травень μαιου maig",
    "june juni juin junio junho giugno iunie junius kesakuuta czerwca czerwiec cerven cervna cvn haziran"
    " июня июнь червня червень ιουνιου juny",
    "july juli juillet julio julho luglio iulie julius heinakuuta lipca lipiec cervenec cervence cvc temmuz"
    " июля июль липня липень ιουλιου juliol",
    "august aout agosto augustus augusti augusztus elokuuta sierpnia sierpien srpen srpna agustos agustus agt"
    " августа серпня серпень αυγουστου",
    "september septembre septiembre setiembre setembro settembre septembrie szeptember syyskuuta wrzesnia wrzesien"
    " zari eylul сентября сентябрь вересня вересень σεπτεμβριου setembre",
    "october oktober octobre octubre outubro ottobre octombrie lokakuuta pazdziernika rijen rijna ekim"
    " октября октябрь жовтня жовтень οκτωβριου",
    "november novembre noviembre novembro noiembrie marraskuuta listopada listopadu kasim"
    " ноября ноябрь листопада νοεμβριου",
    "december dezember decembre diciembre dezembro dicembre desember decembrie joulukuuta grudnia grudzien prosinec"
    " prosince aralik декабря декабрь грудня грудень δεκεμβριου desembre",
)
# Short weekdays that are also the opening of a month's name.
WEEKDAYS = frozenset({"mar", "mart", "paz", "sub", "сер"})
_RFC_822 = re.compile(r"(?:\w{3}, )?(\d\d?) ([A-Za-z]{3}) (\d{4}) (\d\d):(\d\d):(\d\d) (?:GMT|UTC|([+-]\d\d)(\d\d))")
_EPOCH = re.compile(r"(?:@|/date\()?(\d{9,10})(?:\d{3}|\d{6}|\.\d+)?(?:[+-]\d{4})?(?:\)/)?")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)(?:[t ]?(\d\d)(\d\d)(\d\d)?)?(?=$|[ z+-])")
_LOG_STYLE = re.compile(r"(/\d{4}):")
_TIME = re.compile(r"(?<![\d+:])(\d\d?)(?::|h(?=\d))(\d\d?)(?::(\d\d?)(?:[.,:]\d+)?)?(?: ?([ap])\.? ?m\b\.?)?")
_LOOSE_TIME = re.compile(r"(?<= )(\d\d?)(?:\.(\d\d)(?:\.(\d\d))?(?![\d.])|(?= ?[ap]\.?m\b))(?: ?([ap])\.?m\b\.?)?")
_OFFSET = re.compile(r"(?:^|(?<=[ a-z(]))([+-]) ?(\d\d?)(?::?(\d\d))?(?::00)?(?![\d/.-])")
_UNSIGNED_OFFSET = re.compile(r" (?=(?:0\d|1[0-4]):?(?:00|30|45)$)")  # a plus sign that was decoded as a space
_REGION = re.compile(r"\b[A-Z][a-z]+(?:/[A-Z][A-Za-z_-]+){1,2}|\bUS/[A-Z][a-z]+")
_EAST_ASIAN_DATE = re.compile(r"(\d+) ?[年년] ?(\d+) ?[月월] ?(\d+) ?[日일]")
_EAST_ASIAN_TIME = re.compile(r"(\d+) ?[時时点시] ?(\d+) ?[分분](?: ?(\d+) ?[秒초])?")
_CHINESE_NUMERALS = (*"一二三四五六七八九十", "十一", "十二")
_CHINESE_MONTH = re.compile("(十[一二]?|[一二三四五六七八九])月")
_NUMBERED_MONTH = re.compile(r"(\d\d?) ?[月월]|(?:thg|thang) (\d\d?)")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th|er)\b")
_TOKEN = re.compile(r"\d+|[^\W\d_]+")
_AFTERNOON = re.compile("下午|午後|晚上|오후")
_MORNING = re.compile("上午|午前|오전")
_ACCENTS = re.compile("[\u0300-\u036f]")


def _months() -> dict[str, int]:
    fitting: dict[str, set[int]] = {}
    for month, names in enumerate(_MONTH_NAMES, 1):
        for name in names.split():
            for length in range(3, len(name) + 1):
                fitting.setdefault(name[:length], set()).add(month)
    whole = {name: month for month, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
    return {opening: min(months) for opening, months in fitting.items() if len(months) == 1} | whole | {"mar": 3}


MONTHS = _months()

# Where a name has several meanings, the one commonest in feeds: IST is India, CST is North America, BST is Britain.
_ZONE_HOURS = {
    -10: "hst",
    -9: "akst",
    -8: "pst akdt pt",
    -7: "pdt mst mt",
    -6: "mdt cst ct",
    -5: "cdt est et cot pet",
    -4: "edt ast clt vet",
    -3.5: "nst",
    -3: "adt brt art uyt clst",
    -2.5: "ndt",
    -2: "brst",
    0: "gmt utc ut z wet",
    1: "cet met mez bst west wat",
    2: "cest cedt mest mesz eet sast cat",
    3: "eest msk eat trt idt",
    3.5: "irst",
    4: "gst msd",
    5: "pkt",
    5.5: "ist",
    5.75: "npt",
    7: "ict wib",
    8: "sgt hkt awst pht myt wita",
    9: "jst kst wit",
    9.5: "acst",
    10: "aest",
    10.5: "acdt",
    11: "aedt",
    12: "nzst",
    13: "nzdt",
}
ZONE_MINUTES = {name: int(hours * 60) for hours, names in _ZONE_HOURS.items() for name in names.split()}


def parse_date(written: str, language: str = "") -> datetime | None:
    """None where there is no whole date. A missing zone is UTC. `language` settles 03/04/2026 and CST."""
    written = written.strip()
    if not 0 < len(written) <= 120:
        return None
    try:
        return _standard(written) or _loose(written, language.lower())
    except (ValueError, OverflowError):
        return None


def _standard(written: str) -> datetime | None:
    try:
        if (rfc := _RFC_822.fullmatch(written)) and (month := MONTHS.get(rfc[2].lower())):
            moment = datetime(int(rfc[3]), month, int(rfc[1]), int(rfc[4]), int(rfc[5]), int(rfc[6]))
            return moment - timedelta(hours=int(rfc[7]), minutes=int(rfc[7][0] + rfc[8])) if rfc[7] else moment
        if written[4:5] != "-" or written[10:11] not in "T ":
            return None
        moment = datetime.fromisoformat(written).replace(microsecond=0)
    except ValueError:
        return None
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def _loose(written: str, language: str) -> datetime | None:
    region = _REGION.search(written)
    text = _plain(written.replace(region[0], " ") if region else written)
    text = _LOG_STYLE.sub(r"\1 ", text)
    if epoch := _EPOCH.fullmatch(text):
        return datetime(1970, 1, 1) + timedelta(seconds=int(epoch[1]))
    if compact := _COMPACT.match(text):
        text = "{}-{}-{} {}:{}:{} ".format(*compact.groups("0")) + text[compact.end() :]
    time_of_day, offset, tail = timedelta(), None, ""
    if clock := _TIME.search(text) or _LOOSE_TIME.search(text):
        time_of_day = _time_of_day(clock, text)
        text, tail = text[: clock.start()], text[clock.end() :]
        if stated := _OFFSET.search(_UNSIGNED_OFFSET.sub("+", tail)):
            offset = int(stated[1] + "1") * (int(stated[2]) * 60 + int(stated[3] or 0))
            tail = tail[: stated.start()] + " " + tail[stated.end() :]
    if not (day := _day(f"{text} {tail}", language)):
        return None
    if offset is None or abs(offset) > 14 * 60:
        offset = _named_offset(_TOKEN.findall(tail), region[0] if region else "", day + time_of_day, language)
    return day + time_of_day - timedelta(minutes=offset)


def _plain(written: str) -> str:
    """Lower case without accents, with East Asian dates and times respelled in figures."""
    text = " ".join(written.lower().replace("−", "-").split())
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text))).replace("ı", "i")
        text = _CHINESE_MONTH.sub(lambda name: f"{_CHINESE_NUMERALS.index(name[1]) + 1}月", text)
        text = _EAST_ASIAN_DATE.sub(r"\1-\2-\3 ", text)
        text = _EAST_ASIAN_TIME.sub(lambda time: f" {time[1]}:{time[2]}:{time[3] or 0}", text)
    return _ORDINAL.sub("", text)


def _time_of_day(clock: re.Match[str], text: str) -> timedelta:
    hour, minute, second = (int(part or 0) for part in clock.groups()[:3])
    if hour > 24 or minute > 59 or second > 60:
        raise ValueError("not a time of day")
    if hour <= 12 and (clock[4] == "p" or _AFTERNOON.search(text)):
        hour = hour % 12 + 12
    elif hour == 12 and (clock[4] == "a" or _MORNING.search(text)):
        hour = 0
    return timedelta(hours=hour, minutes=minute, seconds=min(second, 59))


def _day(text: str, language: str) -> datetime | None:
    month = 0
    if numbered := _NUMBERED_MONTH.search(text):
        month, text = int(numbered[1] or numbered[2]), text[: numbered.start()] + " " + text[numbered.end() :]
    tokens = _TOKEN.findall(text)
    numbers = [token for token in tokens if token.isdecimal()]
    # "mar" is Tuesday as well as March, so a weekday's spelling names the month only where nothing else does.
    names = sorted((token for token in tokens if token in MONTHS), key=lambda name: name in WEEKDAYS)
    if not month and names and not (names[0] in WEEKDAYS and names[0] == tokens[0] and len(numbers) > 2):
        month = MONTHS[names[0]]
    if month and len(numbers) >= 2:
        day, year = numbers[1::-1] if len(numbers[0]) == 4 else numbers[:2]
        return datetime(_year(year), month, int(day))
    if month or len(numbers) < 3:
        return None
    first, second, third = numbers[:3]
    if len(first) == 4:
        return datetime(int(first), int(second), int(third))
    is_american = "." not in text and language in ("", "en", "en-us")
    month_first = int(second) > 12 or (int(first) <= 12 and is_american)
    month, day_of_month = (int(first), int(second)) if month_first else (int(second), int(first))
    return datetime(_year(third), month, day_of_month)


def _year(digits: str) -> int:
    year = int(digits)
    if len(digits) == 4:
        return year
    return year + (2000 if year < 70 else 1900)


def _named_offset(words: list[str], region: str, local: datetime, language: str) -> int:
    initials = "".join(word[0] for word in words[:5] if word.isalpha()) if "time" in words else ""
    name = next((word for word in (*words, initials) if word in ZONE_MINUTES), "")
    if name == "cst" and language.startswith("zh"):
        return 8 * 60
    zone = region or {"et": "America/New_York", "ct": "America/Chicago", "mt": "America/Denver"}.get(name)
    if zone := zone or ("America/Los_Angeles" if name == "pt" else ""):
        from zoneinfo import ZoneInfo

        try:
            return int((ZoneInfo(zone).utcoffset(local) or timedelta()).total_seconds() // 60)
        except (KeyError, OSError):
            pass
    return ZONE_MINUTES.get(name, 0)
