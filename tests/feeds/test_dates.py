from datetime import datetime

import pytest

from digest_assets.feeds.formats.dates import parse_date

# Each is 13:05 UTC on 17 March 2026.
ONE_MOMENT = """
Tue, 17 Mar 2026 13:05:00 GMT
Tue, 17 Mar 2026 09:35:00 -0330
Tue, 17 Mar 2026 13:05:00 -0000
Fri, 17 Mar 2026 13:05:00 +0000
Tue,17 MAR 26 13:05 UT
Tuesday, 17-Mar-26 13:05:00 GMT
Tue, 17 Mar 2026 14:05:00 CET
Tue, 17 Mar 2026 15:05:00 CEST
Tue, 17 Mar 2026 22:05:00 JST
Wed, 18 Mar 2026 00:05:00 AEDT
Tue, 17 Mar 2026 18:35:00 IST
Tue, 17 Mar 2026 18:35:00 +05:30
Tue, 17 Mar 2026 18:35:00 +530
Tue, 17 Mar 2026 18:35:00 GMT+5:30
Tue, 17 Mar 2026 21:05:00 UTC+8
Tue, 17 Mar 2026 21:05:00 +0800 (CST)
Tue, 17 Mar 2026 14:05:00 0100
Tue, 17 Mar 2026 14:05:00 Europe/Berlin
Tue, 17 Mar 2026 06:05:00 Pacific Daylight Time
Tue, 17 Mar 2026 06:05:00 America/Los_Angeles
Tue, 17 Mar 2026 9:05 AM ET
Tue, 17 Mar 2026 13:05:00 PM
Tue, 17 Mar 2026 13.05.00 GMT
Tue Mar 17 13:05:00 2026
Tue Mar 17 06:05:00 PDT 2026
Tue Mar 17 14:05:00 +0100 2026
Tue Mar 17 2026 14:05:00 GMT+0100 (Central European Standard Time)
March 17th, 2026 at 1:05 p.m.
Tuesday, March 17, 2026 - 13:05
Tue, 03/17/2026 - 13:05
17/03/2026 13:05
17.03.2026 13:05
17/Mar/2026:13:05:00 +0000
2026-03-17T13:05:00Z
2026-03-17t13:05:00z
2026-03-17T13:05:00.123456789Z
2026-03-17T08:05-05
2026-03-17T14:05:00+01:00Z
2026-03-17T14:05:00+01:00[Europe/Paris]
2026-03-17 13:05:00 +0000 UTC
2026-03-17 14:05:00 CET
2026-3-17 13:5:0
2026/03/17 1:05 PM
2026-Mar-17 13:05
20260317T130500Z
20260317130500
1773752700
1773752700000
Di, 17 Mär 2026 14:05:00 +0100
17. März 2026, 14:05 MEZ
mar., 17 mars 2026 14:05:00 +0100
mardi 17 mars 2026 à 13h05
martes, 17 de marzo de 2026 13:05
Ter, 17 Mar 2026 10:05:00 -0300
di, 17 mrt 2026 14:05:00 +0100
Вт, 17 марта 2026 16:05:00 MSK
Sal, 17 Mart 2026 16:05:00 +0300
火, 17 3月 2026 22:05:00 +0900
周二, 17 三月 2026 21:05:00 +0800
2026年3月17日 22時05分 JST
2026년 3월 17일 오후 10:05 KST
"""


@pytest.mark.parametrize("written", ONE_MOMENT.strip().split("\n"))
def test_spellings_of_one_moment(written):
    assert parse_date(written) == datetime(2026, 3, 17, 13, 5)


@pytest.mark.parametrize(
    ("written", "language", "moment"),
    [
        ("mar, 14 abr 2026", "", "2026-04-14"),
        ("mar, 14/04/2026", "", "2026-04-14"),
        ("1er août 2025", "", "2025-08-01"),
        ("5 juil. 2025", "", "2025-07-05"),
        ("18 maj 2025", "", "2025-05-18"),
        ("Paz, 12 Eki 2025", "", "2025-10-12"),
        ("12 paź 2025", "", "2025-10-12"),
        ("Sept. 3, 2025 12:30 AM", "", "2025-09-03 00:30"),
        ("3 Sep 2025 12pm", "", "2025-09-03 12:00"),
        ("3 Sep 99", "", "1999-09-03"),
        ("2025-12-31T24:00:00Z", "", "2026-01-01"),
        ("2016-12-31T23:59:60Z", "", "2016-12-31 23:59:59"),
        ("2026-03-04+02:00", "", "2026-03-04"),
        ("03/04/2026", "en-US", "2026-03-04"),
        ("03/04/2026", "en-GB", "2026-04-03"),
        ("03.04.2026", "", "2026-04-03"),
        ("3 Apr 2026 08:00 CST", "zh-CN", "2026-04-03"),
        ("3 Apr 2026 08:00 CST", "en", "2026-04-03 14:00"),
        ("Thu, 01 Jan 1970 00:00:00 +0000", "", "1970-01-01"),
    ],
)
def test_other_dates(written, language, moment):
    assert parse_date(written, language) == datetime.fromisoformat(moment)


@pytest.mark.parametrize(
    "written",
    ["", "Invalid Date", "2 days ago", "March 2026", "17 March", "2026", "31 Feb 2026", "0000-00-00 00:00:00"],
)
def test_no_date_is_invented(written):
    assert parse_date(written) is None
