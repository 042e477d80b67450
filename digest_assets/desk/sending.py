"""Testing, approving and sending an issue, each only as the editor saw it."""

from collections import Counter
from datetime import date
from functools import partial

from digest_assets.desk.errands import Errand
from digest_assets.desk.issues import as_seen, draft_of, week_of
from digest_assets.desk.visits import Desk, Visit
from digest_assets.errors import DigestError, UsageError
from digest_assets.files import is_held
from digest_assets.home import utc_now
from digest_assets.newsletter import queries
from digest_assets.newsletter.ledger import CAMPAIGN, DEFERRED, SENT, Ledger
from digest_assets.newsletter.sending import recipients, send_test
from digest_assets.newsletter.step import Draft, last_full_week
from digest_assets.settings import Settings
from digest_assets.site.render.wording import counted
from digest_assets.warehouse.connection import Row

_ADDRESSES_SHOWN = 500


def standing(visit: Visit, settings: Settings, week: date) -> Row:
    """Who would get the issue, and who has had it."""
    ledger, obstacle = Ledger(visit.home, week), ""
    try:
        everyone = list(recipients(visit.home, settings))
    except DigestError as error:
        everyone, obstacle = [], str(error).replace(f"{visit.home.root}/", "")
    owed = [] if ledger.is_finished else [address.lower() for address in everyone]
    outcomes = dict.fromkeys(owed, DEFERRED) | ledger.addresses()
    readers = settings.email.list_address or counted(len(everyone), "subscriber")
    return {
        "needs_approval": settings.email.require_approval,
        "is_scheduled": week == last_full_week(utc_now()) and is_held(visit.home.locks / "daemon.lock"),
        "test_address": visit.desk.test_address,
        "obstacle": obstacle,
        "readers": readers if settings.email.provider == "smtp" else f"your list at {settings.email.provider.title()}",
        "outcomes": sorted(outcomes.items(), key=lambda pair: (pair[1] == SENT, pair))[:_ADDRESSES_SHOWN],
        "counts": dict(Counter(outcomes.values())),
        "is_campaign": ledger.outcome(CAMPAIGN) == SENT,
        "is_finished": ledger.is_finished,
    }


def _fit_to_send(visit: Visit) -> Draft:
    if (draft := as_seen(visit)).mistakes:
        raise UsageError(
            "Some of the changes to this issue do not apply. They are named at the top: take them out first."
        )
    return draft


def test(visit: Visit) -> None:
    draft = as_seen(visit)
    visit.desk.test_address = send_test(visit.home, week_of(visit), draft.issue, draft.stories, visit["address"])
    visit.say(f"Sent a test to {visit.desk.test_address}.")


def _record_approval(desk: Desk, week: date, wording: str) -> None:
    """The command refuses if the issue reads otherwise by the time that it gets its turn. No wording withdraws."""
    if wording:
        desk.errands.forget_republish()
    words = ("--wording", wording) if wording else ("--withdraw",)
    work = partial(desk.errands.command, "email", "approve", "--week", week, *words)
    desk.errands.add(Errand(("approval", week), "Recording the approval" if wording else "Withdrawing", work, wording))


def _withdraw(desk: Desk, week: date) -> None:
    with desk.proof() as workspace:
        if queries.is_sent(workspace.store, week) or desk.errands.latest(("sending", week)):
            raise UsageError("The issue has been sent, or is on its way, so its approval stands.")
    _record_approval(desk, week, "")


def approve(visit: Visit) -> None:
    _record_approval(visit.desk, week := week_of(visit), _fit_to_send(visit).wording)
    visit.say("Approved the issue, as it reads now.", partial(_withdraw, visit.desk, week))


def withdraw(visit: Visit) -> None:
    wording = draft_of(visit).wording
    _withdraw(visit.desk, week := week_of(visit))
    visit.say("Withdrew the approval.", partial(_record_approval, visit.desk, week, wording))


def send(visit: Visit) -> None:
    week, errands, draft = week_of(visit), visit.desk.errands, _fit_to_send(visit)
    work = partial(errands.command, "email", "send", "--week", week, "--wording", draft.wording)
    errands.add(Errand(("sending", week), "Sending the issue", work))
    visit.say("The issue is on its way.")


ACTIONS = (test, approve, withdraw, send)
