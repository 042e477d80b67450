"""Names of months and time zones, in lower case without accents."""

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
