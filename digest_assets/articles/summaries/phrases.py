"""The wording that marks boilerplate, a sentence that leans on another, and a sentence's role in a summary.

Phrases and openings are matched against lower-case words without punctuation, so "we're" is `we re`.
"""

import re

from digest_assets.text.words import word_set


class Phrases:
    """Many phrases, looked up by their longest word so that most sentences cost one set operation."""

    def __init__(self, listed: str) -> None:
        self._by_word: dict[str, list[str]] = {}
        for words in map(str.split, listed.split(",")):
            self._by_word.setdefault(max(words, key=len), []).append(f" {' '.join(words)} ")
        self._keys = frozenset(self._by_word)

    def found(self, words: list[str]) -> bool:
        if not (keys := self._keys.intersection(words)):
            return False
        line = f" {' '.join(words)} "
        return any(phrase in line for key in keys for phrase in self._by_word[key])


def _opening(choices: str) -> re.Pattern[str]:
    return re.compile(f"(?:{'|'.join(line.strip() for line in choices.strip().splitlines())}) ")


BOILERPLATE = Phrases(
    """
    appeared first on, first appeared on, originally published, originally appeared, originally posted, cross posted,
    first published on, reposted from, republished, continue reading, read more, read the full, read the rest,
    keep reading, read on to, read on for, subscribe to our, subscribe to my, subscribe to the newsletter,
    subscribe now, subscribe for, subscribe today, consider subscribing, paid subscriber, paid subscribers,
    paying subscribers, our newsletter, my newsletter, this newsletter, sign up for, sign up to, sign up here,
    sign up today, sign up now, follow us, follow me, join us, join our, let us know, let me know, contact us,
    reach out, get in touch, stay tuned, click here, we re hiring, we are hiring, all rights reserved,
    our privacy policy, we use cookies, enable javascript, your browser does not, your browser doesn, sponsored by,
    brought to you by, for sponsoring, our sponsors, affiliate links, guest post, guest blog, was contributed by,
    post was written, post is written, post was co, post is co, was authored by, co written, co authored by, thank you,
    thanks to everyone, thanks to all, special thanks, many thanks, huge thanks, big thanks, like to thank, my name is,
    want to thank, thanks for, grateful, min read, minute read, table of contents, photo by, image by, image credit,
    image source, share this, leave a comment, in the comments, feel free, check out, check it out, checking out,
    to learn more, find out more, for more information, for more details, for details, more details, available here,
    found here, see below, see above, link below, the following, as follows, next section, previous section,
    this section, shown in figure, see figure, in table, dive in, let s get started, hope you, happy coding,
    happy reading, we d love, we would love, forward looking statements, editor s note, get started today, register now,
    please, register today, donate, don t miss, are invited to, post is located, has moved to, our gratitude, shout out,
    shoutout, let s dive, let s take, let s look, let s see, make sure to, be sure to, don t forget, of this post,
    stay up to date, sincere thanks, our thanks, my thanks, thanks go, your contribution, your donation, your support,
    your feedback, this article was, this story was, this post was, this piece was, this blog was, all readers,
    our readers, click the link, click on the link, this email, as a reminder, say hello, say hi, join the conversation,
    share your thoughts, in public domain, photo courtesy, image courtesy, apologies if, apologies for, shout outs
    """
    + "".join(
        f", {word} {place}"
        for word in word_set("shown described listed detailed mentioned discussed outlined explained details the")
        | word_set("figure table diagram chart example examples video image code graph steps list")
        for place in ("above", "below")
    )
)
UNSPACED_BOILERPLATE = re.compile(
    # Greetings, thanks and requests.
    "こんにちは|こんばんは|はじめまして|皆さん|みなさん|お疲れ様|おつかれさま|ありがとうござい|よろしくお願い|ください"
    "|大家好|欢迎关注"
    # A writer's introduction.
    "|と申します|ております|担当して|所属して|兼務|務めて|従事して|本ブログは|日目[はの]"
    "|^[^は]{2,30}です[。！]|^[^は]*の[^は、]{1,12}です[。！]"
    "|(?:[しやめ]て(?:い|おりま)?[るす]|(?:エンジニア|チーム|グループ|部|室|課|担当)の).{1,24}です[。！]"
    "|入社|をしている[ 、]?[A-Za-z]|@[A-Za-z]|^(?:私|わたし|僕|筆者|普段)は"
    "|の記事(?:です|にな)|連載|[ 、][a-z]{3,20}です"
    # Pointers to other text, a link card's host name and a footnote mark.
    "|続きを読む|もっと見る|はこちら|こちらから|ご覧いただ|参照して|以下の|次の[0-9０-９よ通]|阅读全文|阅读更多|转载|如下|下图|上图"
    r"|^[\w.-]{1,60}\.[a-z]{2,6} .*[。！？]|[ぁ-ん]\*\d"
    # A phrase that starts with a particle or ends in a noun.
    "|^[とがをにはもの][^ぁ-ん]|[ぁ-ん][^ぁ-んー）」？]{1,20}。$"
    # Headings that were run into the text.
    "|はじめに|とは？|[ぁ-ヿ一-鿿] [ぁ-ヿ一-鿿]|[ぁ-ん」] 「|[ァ-ヿ一-鿿](?:この記事|本記事|今回)で?は"
    "|^[^ 、]{0,12}[ァ-ヿ一-鿿] [A-Za-zぁ-ん]|[0-9] [一-鿿][^ ]{1,8} "
    "|(?:背景|概要|目的|経緯|結論|まとめ|とは|対象読者|きっかけ)[ァ-ヿ一-鿿A-Za-z]"
)
BYLINE_OR_CAPTION = re.compile(
    r"By [A-Z][a-z]+ [A-Z]|(?:Figure|Fig\.|Table|Listing|Chart|Exhibit) [1-9]|(?:I am|I['’]m) [A-Z]"
    r"|[A-Z][a-z]{2,8}\.? \d\d?, \d{4}(?: [-–—|·]| [A-Z]|:)"
    r"|About [A-Z]\w+ [A-Z]"
    r"|(?:Note|Edit|Updated?|Tags|Source|Authors?|Credits?|Photo|Image|Video|Related|Previously|Warning|NOTE|EDIT|UPDATE"
    r"|Keywords|Categories|Labels|Date|Attendees|Speakers?|Links?)\b[^:]{0,24}:"
)

# A clause or a phrase that a writer set as a sentence, and a pointer to other reading.
AFTERTHOUGHT = re.compile(
    r"(?:Because|Although|Though|Which|Whether|Unless|Until|Especially|Like|Such as|Including|Even if|As if)[^,:—]*$"
    r"|Not (?:because|that|to|a|an|in|for|with|by|yet|so) |[^ ]+(?: [^ ]+)?: (?:with|by|in|to|for|because|not?|yes)\b"
    r"|For [^,]{3,90}, (?:see|read|visit|check|refer|head|go to)\b"
)

UNFIT_OPENERS = _opening(
    r"""
    hi|hello|hey|howdy|greetings|dear|welcome|good (?:morning|afternoon|evening)|happy (?:new|holidays|\w+day)|cheers
    thanks(?! to)|sorry|enjoy|disclaimer|disclosure|copyright|p s|ps|nb|note that|via|pictured|congratulations
    (?:written|posted|published|authored|edited|reviewed|submitted|filed|contributed|updated) (?:by|on|in|under)
    (?:also )?thanks to (?:\w+ ){1,4}for
    tune in|find (?:it|us|me|them) (?:on|at)|more (?:\w+ )?to (?:come|follow)|(?:\w+ ){0,4}i (?:a)?m an? \w+ engineer
    subscribe|sign up|click|visit|register (?:for|here)|download|contact|join|try (?:it|out)|head (?:over|to)
    see(?! how| why| what)|read(?! how| why| about| only)|refer to|let s|let us|let me|here (?:s|is|are)|below|above
    you can (?:find|read|see|watch|download|follow|check|also)|yes|no (?:i|it|we|not|really)|ok|okay|oh|anyway
    (?:watch|follow|listen to) (?:the|our|this|us|along)|what an?|hallo|bonjour|salut|hola|olá|ciao|привет
    """
)

# Wording that looks like a reference to an earlier sentence and is none.
SELF_CONTAINED = _opening(
    r"""
    (?:in |with |for )?this (?:\w+ )?(?:post|article|blog|blogpost|paper|guide|tutorial|release|report|series|essay)
    (?:in |earlier |later )?this (?:week|month|year|summer|spring|fall|autumn|winter|morning|quarter|episode|talk)
    in this (?:work|update|edition|issue|video|piece|notebook|study|deep dive)|these days|those who|it our
    it (?:s|has) been (?:a|an|\w+ (?:years|months|weeks))|it (?:s|is) (?:time|no secret|a common)
    it (?:s|is|can be) (?:\w+ )?(?:hard|easy|difficult|common|important|possible|tempting|impossible) (?:to|that|for)
    it (?:possible|easy|easier|hard|harder) (?:to|for)
    """
)

CONNECTIVES = _opening(
    r"""
    that|there s (?:also|another)|here|both|neither|either|each|others?|same|which|such|not (?:only|just|so)
    but|and|or|nor|so|yet|hence|still|otherwise|plus|next(?! js| gen)|finally|why|now that|mind you|of course|after all
    moreover|furthermore|additionally|besides|meanwhile|similarly|likewise|consequently|conversely|nevertheless|indeed
    nonetheless|accordingly|alternatively|specifically|unfortunately|fortunately|luckily|thankfully|ultimately|lastly
    first(?:ly)?|second(?:ly)?|third(?:ly)?|fourth|later|together|rather(?! than)|worse|even (?:so|worse|better)|well
    for (?:example|instance|that|one|comparison|context)|as (?:i said|a result|such|an example)
    as (?:mentioned|noted|shown|you can)
    in the words
    in (?:addition(?! to)|contrast(?! to)|fact|other words|particular|short|turn|that|both|doing so|the end|practice)
    on (?:the other|the one|top of that)|by (?:contrast|comparison|doing)|at (?:the same time|that|the time)
    (?:after|before|with|beyond|from|since|because of|despite|given|to \w+|all|all of|none of) (?:that|there|so)
    the (?:same|other|second|third|rest|result|results|answer|reason|problem|catch|fix|solution|idea|goal|company|two)
    notably|hopefully|one (?:of (?:them|these|those|the (?:most )?\w+ (?:is|was))|such|example|reason)|what s more
    """
)
UNSPACED_CONNECTIVES = re.compile(
    "これ|それ|この(?!記事)|その|そこで|しかし|また|さらに|ただし|そして|つまり|这(?!篇)|那|但|所以|因此|然而|而且|于是|它|他"
)

# What publishers put in front of a first sentence: a label, or a press release's place and date.
LEAD_IN = re.compile(
    r"(?i:tl;?dr|summary|abstract|overview|introduction|in short|总结|摘要|概要) ?[:：–—-] ?"
    r"|(?i:tl;?dr)(?:[,.]? |(?=[^ -~]))"
    r"|[A-Z]{3}[^()]{0,70}\([A-Za-z ]{2,24}\) ?(?:--|—|–) ?"
    r"|(?:はじめに|結論|概要|背景)(?![はをがのにとでもか、]) ?|News (?:Summary|Highlights):? "
    r"|(?:Background|Introduction|Overview|Motivation|Abstract|Highlights|Key [Tt]akeaways) (?=[A-Z][a-z]*,? [a-z])"
    # A column's name.
    r"|(?:[A-Z][A-Za-z]* (?:(?:and|of|[&-]) )?){3,7}[A-Z][a-z]+: (?=[A-Z])"
    r"|[^:.]{3,60} (?:writes|reports|(?:quotes|shares) (?:an?|this) [^:.]{3,50}): (?=[A-Z])"
)

PROBLEM_WORDS = word_set(
    """problem problems challenge challenges challenging difficult hard bottleneck bottlenecks slow slowly expensive
    costly struggle struggled struggles limitation limitations lack lacks lacked fail fails failed failure failures pain
    painful cannot couldn unable outage risk risks waste wasted inefficient tedious fragile brittle overhead bug
    vulnerability stalled outgrew outgrown suffer suffers"""
)
MECHANISM_WORDS = word_set(
    """built designed introduce introduces introducing introduced announce announcing announced launch launching
    launched released releasing present presents propose developed implemented implements uses combines replaces
    replaced works approach technique solution adds added enables allows lets provides moved migrated rewrote switched
    explains describes shows show explore explores demonstrate"""
)
RESULT_WORDS = word_set(
    """faster reduced reduces reducing reduction improved improves improvement improvements speedup speedups achieves
    achieved achieving outperforms saved saves savings cut cuts fell dropped lower fewer higher result results resulting
    cheaper halved doubled eliminated eliminates rose"""
)
# An author who says what the post is about has written its best summary.
THESIS = re.compile(
    r"(?:in )?this (?:\w+ )?(?:post|article|blog|paper|guide|tutorial) |(?:today )?(?:we|i) (?:re |are |m |am )?"
    r"(?:\w+ to )?(?:announc|introduc|releas|launch|present)"
)
# It answers the problem stated before it, even where a list of details comes between.
REMEDY = re.compile(r"To (?:address|solve|fix|tackle|overcome|avoid|meet) (?:this|these|that|those)\b")
CLOSING_HEADINGS = re.compile(
    r"(?:the |key |our |in )?(?:conclusions?|results?|summary|takeaways?|outcomes?|impact|wrapping up|tl;?dr)\b"
    r"|what (?:changed|we gained)",
    re.IGNORECASE,
)
ASIDE_HEADINGS = re.compile(
    r"acknowledge?ments?|about (?:the authors?|us|me)|references|footnotes|citation|related (?:posts|articles|content)"
    r"|further reading|credits|thanks|contributors|sponsor|comments$|share$|subscribe|prerequisites|disclaimer"
    r"|authors?$|cautionary|forward.looking",
    re.IGNORECASE,
)
