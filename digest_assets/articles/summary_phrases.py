"""The wording that marks boilerplate, a sentence that leans on another, and a sentence's role in a summary.

Patterns are matched against lower-case words without punctuation, so "we're" is `we re`.
"""

import re

from digest_assets.articles.summary_words import word_set


class Phrases:
    """Many phrases, looked up by their longest word so that most sentences cost one set operation."""

    def __init__(self, spaced: str, unspaced: str) -> None:
        self._by_word: dict[str, list[str]] = {}
        for words in map(str.split, spaced.split(",")):
            self._by_word.setdefault(max(words, key=len), []).append(f" {' '.join(words)} ")
        self._keys = frozenset(self._by_word)
        self._unspaced = re.compile("|".join(unspaced.split()))

    def found(self, words: list[str]) -> bool:
        if not (keys := self._keys.intersection(words)):
            return False
        line = f" {' '.join(words)} "
        return any(phrase in line for key in keys for phrase in self._by_word[key])

    def found_unspaced(self, text: str) -> bool:
        return bool(self._unspaced.search(text))


def _opening(choices: str) -> re.Pattern[str]:
    return re.compile(f"(?:{'|'.join(' '.join(line.split()) for line in choices.strip().splitlines())}) ")


BOILERPLATE = Phrases(
    """appeared first on, first appeared on, originally published, originally appeared, originally posted, cross posted,
    reposted from, republished, continue reading, read more, read the full, read the rest, keep reading, read on,
    subscribe to our, subscribe to my, subscribe to the newsletter, subscribe now, subscribe for, subscribe today,
    please subscribe, consider subscribing, paid subscriber, paid subscribers, paying subscribers, our newsletter,
    my newsletter, this newsletter, sign up for, sign up to, sign up here, sign up today, sign up now, follow us,
    follow me, join us, join our, let us know, let me know, contact us, reach out, get in touch, stay tuned, click here,
    we re hiring, we are hiring, all rights reserved, privacy policy, we use cookies, enable javascript, your browser
    does not, your browser doesn, sponsored by, for sponsoring, our sponsors, affiliate links, guest post, guest blog,
    was contributed by, post was written, post is written, post was co, post is co, was authored by, co written,
    co authored by, thank you, thanks to everyone, thanks to all, special thanks, many thanks, huge thanks, big thanks,
    like to thank, want to thank, thanks for, grateful, min read, minute read, table of contents, photo by, image by,
    image credit, image source, getty images, share this, leave a comment, in the comments, feel free, check out,
    check it out, learn more, find out more, for more information, for more details, for details, more details,
    available here, found here, shown below, see below, described below, listed below, details below, link below,
    shown above, described above, mentioned above, discussed above, see above, the above, the following, as follows,
    figure below, table below, diagram below, chart below, example below, video below, image below, code below,
    graph below, next section, previous section, this section, shown in figure, see figure, in table, dive in,
    let s get started, hope you, happy coding, happy reading, we d love, we would love, look forward to,
    forward looking statements, editor s note, get started today, register now, register today, donate, don t miss""",
    "こんにちは こんばんは はじめまして 皆さん みなさん お疲れ様 おつかれさま と申します 続きを読む もっと見る アドベントカレンダー 日目の記事"
    " ご覧ください ありがとうござい よろしくお願い 以下の 大家好 阅读全文 阅读更多 欢迎关注 转载 如下 下图 上图",
)

UNFIT_OPENERS = _opening(
    r"""
    hi|hello|hey|howdy|greetings|dear|welcome|good (?:morning|afternoon|evening)|happy (?:new|holidays|\w+day)|cheers
    thanks(?! to)|sorry|please|enjoy|disclaimer|disclosure|copyright|p s|ps|nb|note|edit|updated?|tags|via|source
    (?:written|posted|published|authored|edited|reviewed|submitted|filed|contributed) (?:by|on|in|under)|authors?
    (?:figure|fig|table|listing|image|photo|chart|exhibit) \d+|my name is|credits?|pictured
    subscribe|sign up|click|visit|watch|listen|follow|register|download|contact|join|try (?:it|out)|head (?:over|to)
    see(?! how| why| what)|read(?! how| why| about| only)|refer to|let s|let us|let me|here (?:s|is|are)|below|above
    you can (?:find|read|see|watch|download|follow|check|also)|yes|no(?= (?:i|it|we|not|really))|ok|okay|oh|anyway|well
    hallo|bonjour|salut|hola|olá|ciao|привет
    """
)

# "This post" needs no earlier sentence.
PAGE_WORDS = _opening(
    r"""
    (?:in |with |for |throughout )?this (?:\w+ )?(?:post|article|blog|blogpost|paper|guide|tutorial|release|report|series|essay)
    (?:in |earlier |later )?this (?:week|month|year|summer|spring|fall|autumn|winter|morning|quarter|episode|talk|work)
    these days|such as|it (?:s|has) been (?:a|an|\w+ (?:years|months|weeks))|it (?:s|is) (?:time|no secret)
    it (?:s|is|can be) (?:\w+ )?(?:hard|easy|difficult|common|important|possible|tempting|impossible) (?:to|that|for)
    """
)

CONNECTIVES = _opening(
    r"""
    that|there s (?:also|another)|there (?:is|are) also|here|both|neither|either|each|another|others?|same|which
    but|and|or|nor|so|yet|also|then|thus|hence|however|therefore|instead(?! of)|still|otherwise|plus|again|next|finally
    moreover|furthermore|additionally|besides|meanwhile|similarly|likewise|consequently|conversely|nevertheless|indeed
    nonetheless|accordingly|alternatively|specifically|unfortunately|fortunately|luckily|thankfully|ultimately|lastly
    first(?:ly)?|second(?:ly)?|third(?:ly)?|fourth|later|together|rather(?! than)|worse|even (?:so|then|worse|better)
    for (?:example|instance|that|one|comparison|context)|as (?:a result|such|an example|mentioned|noted|shown|you can see)
    in (?:addition(?! to)|contrast(?! to)|fact|other words|particular|short|turn|that|both|doing so|the end|practice)
    on (?:the other|the one|top of that)|by (?:contrast|comparison|then|doing)|at (?:the same time|that|the time)
    (?:after|before|with|beyond|from|since|because of|despite|given|to|to do|to \w+|all|all of|none of) (?:that|then|there|so)
    the (?:former|latter|same|other|second|third|rest|result|results|answer|reason|problem|catch|fix|solution|idea|goal)
    one (?:of (?:them|these|those)|such|example|reason)|of course|after all|what s more|not only|why|because|now that
    """
)
POINTERS = re.compile(
    "これ|それ|この(?!記事)|その|そこで|しかし|また|さらに|ただし|そして|つまり|这|那|但|所以|因此|然而|而且|于是|它|他"
)

PROBLEM_WORDS = word_set(
    """problem problems challenge challenges challenging difficult hard bottleneck bottlenecks slow slowly expensive
    costly struggle struggled struggles limitation limitations lack lacks lacked fail fails failed failure failures pain
    painful cannot couldn unable outage risk risks waste wasted inefficient tedious fragile brittle overhead bug
    vulnerability stalled outgrew outgrown suffer suffers"""
)
MECHANISM_WORDS = word_set(
    """built designed introduce introduces introducing introduced announce announcing announced launch launching launched
    released releasing present presents propose developed implemented implements uses combines replaces replaced works
    approach technique solution adds added enables allows lets provides moved migrated rewrote switched explains
    describes shows show explore explores demonstrate"""
)
RESULT_WORDS = word_set(
    """faster reduced reduces reducing reduction improved improves improvement improvements speedup speedups achieves
    achieved achieving outperforms saved saves savings cut cuts fell dropped lower fewer higher result results resulting
    cheaper halved doubled eliminated eliminates"""
)
CLOSING_HEADINGS = re.compile(
    r"(?:the |key |our |in )?(?:conclusions?|results?|summary|takeaways?|outcomes?|impact|wrapping up|tl;?dr)\b", re.I
)
ASIDE_HEADINGS = re.compile(
    r"acknowledge?ments?|about (?:the authors?|us|\w+$)|references|footnotes|citation|related|further reading|credits"
    r"|thanks|contributors|(?:table of )?contents|sponsor|comments|share\b|subscribe|prerequisites|disclaimer|authors?$",
    re.I,
)
