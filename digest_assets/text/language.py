"""Names an article's language from its script and its commonest words."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

from digest_assets.records import Document

UNKNOWN = "und"
_SAMPLE_LENGTH = 600
_WORD = 2520  # one word's vote, shared among its languages in whole numbers so that the order of adding cannot matter
_PROSE = ("paragraph", "heading", "bullet", "step")

_COMMON_WORDS = {
    "en": "the and of to is in that for with this are we you it on how from our your what why be by as at an not "
    "can has have was will new using now about into its my when a i",
    "de": "der die das und ist nicht mit von für auf ein eine einen den dem zu im wir sich auch wie werden wird bei "
    "aus oder sind über zum zur ich warum unsere in an was es des",
    "fr": "le la les des et est une un du pour dans que qui sur avec nous pas au aux ce cette sont par plus vous "
    "comment pourquoi notre de en à il on a se",
    "es": "el la los las y es una un del para en que con por de se como cómo más al lo su sus este esta qué pero "
    "nuestro nuestra son hemos no a",
    "pt": "o os as e é uma um do da dos das para em que com por de se como mais não no na ao seu sua são nosso "
    "nossa você foi a",
    "it": "il lo la gli le e è una un di del della dei per che con non come più nel nella sono da si questo "
    "questa anche abbiamo perché in a i",
    "nl": "de het een en van is dat voor met op niet zijn wij ook aan hoe naar bij deze wordt je te om onze waarom "
    "in we die",
    "sv": "och att det är som för på med av inte till har vi den ett om hur från kan en vår varför i",
    "da": "og at det er som for på med af ikke til har vi den et om hvordan fra kan en vores hvad blev nogle i",
    "no": "og å det er som for på med av ikke til har vi den et om hvordan fra kan en vår hva ble noen i at",
    "fi": "ja on ei että se ovat kun myös mutta tai kuin miten joka oli tämä voi sekä kanssa miksi mitä",
    "pl": "w z na się nie jest że do jak dla oraz przez od czy są po jako ale tym które dlaczego i to o",
    "cs": "je se na v že pro jak jsou jsme nebo ale také který které do od při proč není z a to s",
    "ro": "și şi în este cu pentru pe care din un o nu mai să cum sunt la de că",
    "hu": "az és hogy nem egy van meg hogyan vagy csak már mint ez miért volt a is",
    "tr": "ve bir bu için ile nasıl olarak daha çok gibi olan nedir neden ama her da de",
    "id": "dan yang di untuk dengan ini dari dalam tidak kami pada adalah ke bagaimana cara akan itu bisa",
    "vi": "và của là các cho trong với không một những được này để có khi chúng cách",
}
_LANGUAGES_OF_WORD: dict[str, list[str]] = {}
for _code, _words in _COMMON_WORDS.items():
    for _word in _words.split():
        _LANGUAGES_OF_WORD.setdefault(_word, []).append(_code)
_ONLY_ENGLISH = frozenset(word for word, codes in _LANGUAGES_OF_WORD.items() if codes == ["en"])

# A script's languages: the first is the default, and the others are told by letters that it lacks.
_SCRIPTS = {
    "CYRILLIC": (("ru", ""), ("be", "ў"), ("kk", "әғқңұ"), ("uk", "іїєґ"), ("mk", "ѓќѕ"), ("sr", "ђћџљњј"), ("bg", "")),
    "ARABIC": (("ar", ""), ("ur", "ٹڈڑںے"), ("fa", "پچژگکی")),
    "DEVANAGARI": (("hi", ""), ("mr", "ळ"), ("ne", "")),
    "CJK": (("zh", ""), ("ja", "")),
    "HIRAGANA": (("ja", ""),),
    "KATAKANA": (("ja", ""),),
    "HANGUL": (("ko", ""),),
    "GREEK": (("el", ""),),
    "HEBREW": (("he", ""),),
    "THAI": (("th", ""),),
    "BENGALI": (("bn", ""),),
    "TAMIL": (("ta", ""),),
    "TELUGU": (("te", ""),),
    "GEORGIAN": (("ka", ""),),
    "ARMENIAN": (("hy", ""),),
}
_NON_LATIN = frozenset(code for languages in _SCRIPTS.values() for code, _ in languages)
_DENSE_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL")  # one character says as much as several Latin letters
_BEYOND_LATIN = re.compile(r"[\u0370-\u1cff\u3040-\ud7ff]")
_ACCENTED = re.compile(r"[ß-ʯ\u1e00-\u1eff]")
_SPELLINGS = {
    code: re.compile(pattern)
    for code, pattern in {
        "de": r"ß|ü\w{0,9}ung",
        "es": "[¿¡]|ción",
        "pt": "ção|ções",
        "fr": r"\b[ld]['’][aeiouéh]|ées?\b",
        "pl": "[łąężś]",
        "cs": "[řěů]",
        "tr": "[ğı]",
    }.items()
}
_DECLARED = re.compile(r"([a-z]{2})(?:[-_]|$)")
_OLD_CODES = {"nb": "no", "nn": "no", "iw": "he", "in": "id", "jp": "ja", "cn": "zh"}


def language(document: Document) -> str:
    """An ISO 639-1 code, or "und". The declared language only settles what the text leaves open."""
    sample = _sample(document)
    match = _DECLARED.match(document.language.strip().lower())
    declared = _OLD_CODES.get(match[1], match[1]) if match else ""
    if not sample.isascii() and (by_script := _by_script(sample, declared)):
        return by_script
    words = set(sample.split())
    if len(words & _ONLY_ENGLISH) >= 6:
        return "en"
    return _by_words(words, sample, declared)


def _sample(document: Document) -> str:
    text = f"{document.title[:200]} {document.description[:200]}"
    for block in document.body:
        if len(text) >= _SAMPLE_LENGTH:
            break
        if block.kind in _PROSE:
            text = f"{text} {block.text[:_SAMPLE_LENGTH]}"
    return text[:_SAMPLE_LENGTH].lower()


@lru_cache(maxsize=16384)
def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]


def _by_script(sample: str, declared: str) -> str:
    letters = _BEYOND_LATIN.findall(sample)
    scripts = Counter(script for script in map(_script, letters) if script in _SCRIPTS)
    if not scripts:
        return ""
    script = scripts.most_common(1)[0][0]
    # Technical writing in any script is full of Latin names, so a third of the text is enough.
    if scripts.total() * (3 if script in _DENSE_SCRIPTS else 1) < len(sample.strip()) / 3:
        return ""
    if script == "CJK" and (scripts["HIRAGANA"] + scripts["KATAKANA"]) * 10 > scripts["CJK"]:
        return "ja"
    languages = _SCRIPTS[script]
    for code, marks in languages:
        if any(mark in sample for mark in marks):
            return code
    if script == "CYRILLIC" and sample.count("ъ") > 1 and not any(mark in sample for mark in "ыэё"):
        return "bg"
    return declared if declared in dict(languages) else languages[0][0]


def _by_words(words: set[str], sample: str, declared: str) -> str:
    votes: Counter[str] = Counter()
    for word in words & _LANGUAGES_OF_WORD.keys():
        for code in _LANGUAGES_OF_WORD[word]:
            votes[code] += _WORD // len(_LANGUAGES_OF_WORD[word])
    if declared:
        votes[declared] += _WORD + 1
    elif any(map(str.isalpha, sample)):
        # A bare title is mostly names, and one stray "plus" or "pro" does not make it French or Czech.
        votes["en"] += _WORD // 2 if len(_ACCENTED.findall(sample)) * 60 > len(sample) else _WORD * 3 // 2
    for code, spelling in _SPELLINGS.items():
        if not sample.isascii() and spelling.search(sample):
            votes[code] += _WORD
    if not votes:
        return UNKNOWN
    best = min(votes, key=lambda code: (-votes[code], code))
    if declared and declared not in _COMMON_WORDS and best != "en" and declared not in _NON_LATIN:
        return declared  # a language that has no list here resembles whichever neighbour has one
    return best if votes[best] >= _WORD * 3 // 4 else UNKNOWN
