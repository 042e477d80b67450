"""Hands an issue to a list provider once: as a draft that can be found again, and then started."""

from datetime import date

from digest_assets.clients.campaigns import ThrottledError, provider_for
from digest_assets.errors import UsageError
from digest_assets.home import Home
from digest_assets.pipeline.mail.approval import release_issue
from digest_assets.pipeline.mail.ledger import CAMPAIGN, SENT, UNSURE, Ledger
from digest_assets.pipeline.workspace import Log, Report
from digest_assets.render.email import render_campaign
from digest_assets.render.theme import Theme
from digest_assets.settings import Settings
from digest_assets.text.slugs import short_hash


def hand_over(home: Home, settings: Settings, week: date, ledger: Ledger, log: Log, resend_unsure: bool) -> Report:
    if ledger.is_finished:
        return {"note": "it had been sent already."}
    if ledger.has_mailed_anyone:
        raise UsageError(
            f"some subscribers have had the week of {week} over SMTP; finish it with email.provider = 'smtp'"
        )
    provider = provider_for(settings.email)
    mark = f"digest-{week}-{short_hash(settings.site.base_url, length=8)}"
    try:
        found = provider.find(mark)  # first, since a provider that cannot be used must not freeze the issue
        if not found and ledger.outcome(CAMPAIGN) in (SENT, UNSURE) and not resend_unsure:
            raise UsageError(
                f"a campaign for the week of {week} may have been started, but {provider.name} does not have it; "
                "if it never went, send with --resend-unsure"
            )
        issue, stories = release_issue(home, week, log)
        if campaign := next((campaign for campaign in found if campaign.status != "draft"), None):
            note = f"{provider.name} had it already, as campaign {campaign.id} ({campaign.status})."
        else:
            subject, html = render_campaign(
                settings.site, week, stories, provider.unsubscribe_tag, issue, Theme.load(home.theme)
            )
            name = f"{settings.site.title[:80]}: the week of {week}"
            campaign = found[0] if found else provider.create_draft(mark, name, subject, html)
            ledger.record(CAMPAIGN, UNSURE, f"{provider.name} {campaign.id}")
            provider.start(campaign)
            note = f"{provider.name} is sending it, as campaign {campaign.id}."
    except ThrottledError as error:
        return {"paused": 1, "note": f"paused, since {error}. The next send goes on."}
    ledger.record(CAMPAIGN, SENT, f"{provider.name} {campaign.id}")
    ledger.finish()
    return {"campaign": campaign.id, "note": note}
