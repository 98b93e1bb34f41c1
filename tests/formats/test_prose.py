"""What each format leaves for the checker to read. ¶ ends a block and § is code or maths."""

import pytest

EXAMPLES = {
    "text": [
        ("wind\tstrong\nrain\tlight", "wind strong ¶ rain light"),
        ("we had strong\nrain today", "we had strong rain today"),
        ("What we did\nA mistake kept us home.", "What we did ¶ A mistake kept us home."),
        (
            "Things to make\n- my homework\n  and more\n2) tea",
            "Things to make ¶ my homework and more ¶ tea",
        ),
        ("It depends\n----------\nof course", "It depends ¶ of course"),
        ("It depends of\nJohn.", "It depends of John."),
        ("WE HAD STRONG\nRAIN TODAY", "WE HAD STRONG RAIN TODAY"),
        ("> we had strong\n> rain\n>\n> tea", "we had strong rain ¶ tea"),
        ("a\x00b\x01c\x02d \ud800", "a b c d"),
    ],
    "markdown": [
        ("US$5 for tea and US$6, {in plain braces}", "US$5 for tea and US$6, {in plain braces}"),
        ("\ufeff+++\r\ntitle = 'a'\r\n+++\r\nText", "Text"),
        ("```\rcode\r```\rText", "Text"),
        ("**S**trong rain, don&rsquo;t &amp; caf&eacute;", "S§trong rain, don’t & caf§"),
        ("see [the text][undefined] and [12] and [@knuth]", "see the text and § and §"),
        ("a ![strong rain](x.png) ~~struck out~~ b", "a § § b"),
        ("- [x] done\n- [ ] to do", "done ¶ to do"),
        ("> [!NOTE]\n> Text", "Text"),
        ('!!! note "Title"\n\n    Text\n\n        code', "Text"),
        (":::tip Title\nText\n:::", "Text"),
        ("a {{ strong rain }} {% if b %} {{< ref c >}} d {#id}", "a § § § d §"),
        ("{% highlight sh %}\nmake all\n\nmake it\n{% endhighlight %}\nText", "Text"),
        ("a \\(x y\\) b\n\\begin{align}\nx \\\\\n- y\n\\end{align}", "a § b §"),
        ("$$\na\n+ b\n$$", "§"),
        ("| strong<br>rain |\n|---|", "strong ¶ rain"),
        ("press <kbd>strong rain</kbd> now", "press § now"),
        ("> <p>strong\n> rain</p>", "strong rain"),
        ("Dear Ann  \nHow are  \nyou", "Dear Ann ¶ How are you"),
    ],
    "mdx": [
        ('<A\n  b="c"\n\n  d="e"\n/>\nText', "§ Text"),
        ("export const a = {\n\n  b: 'strong rain',\n}\n\nText", "Text"),
        ("<Tabs>\n  <Tab a={() => <b>c</b>}>\n\n      Text\n\n  </Tab>\n</Tabs>", "Text"),
        ("a <Term>strong</Term> rain <Icon /> b", "a strong rain § b"),
        ("<A>strong</A><B>rain</B>", "strong ¶ rain"),
        ("`{` and `<a` stay\n\n  ```js\n  {\n  ```\nText", "§ and § stay ¶ Text"),
        ("<CodeBlock>strong rain</CodeBlock>", "§"),
        ("a $x^{2}$ b", "a § b"),
    ],
    "rst": [
        (".. versionadded:: 2.0\n   Support for it", "Support for it"),
        ("A. Smith did\na mistake", "Smith did a mistake"),
        (".. note:: Run::\n\n      make it\n\n   Text", "Run:: ¶ Text"),
        (
            ".. note:: Some\n   text\n\n   .. code:: sh\n\n      make it\n\n   More",
            "Some text ¶ More",
        ),
        (".. figure:: a.png\n   :alt: strong rain\n\n   Caption", "Caption"),
        (".. py:function:: f(a)\n\n   :param a: the\n      value", "the value"),
        (".. unknown::\n\n   make it\n\nText", "Text"),
        ("- Run::\n\n    make it\n\n  Then rest.", "Run:: ¶ Then rest."),
        ("Run\n\n::\n\n  make it\n\nText", "Run ¶ :: ¶ Text"),
        ("strong\n   rain", "strong ¶ rain"),
        (">>> make(it)\nstrong rain\n\nText", "Text"),
        (":ref:`the text <a>`, :func:`f`, `x`, |y|, z_ [1]_.", "the text, §, §, §, z ."),
        ("====== ====\nstrong rain\n====== ====\n\na b", "strong ¶ rain ¶ a b"),
        ("+---+---+\n| a | b |\n+---+---+", "a ¶ b"),
        (".. [1] A note\n   goes on", "A note goes on"),
        ("--strong  rain falls", "rain falls"),
    ],
    "asciidoc": [
        ("a.footnote:[It was *strong*] rain", "a. ¶ It was strong ¶ rain"),
        ("[source]\nmake it\nall\n\nText", "Text"),
        ("Text\n\n make it\n\n* one\n  two", "Text ¶ one two"),
        ("[NOTE]\n.Title\n====\nText\n====", "Title ¶ Text"),
        ("|===\n|strong |rain\n2+|a b\n|===", "strong ¶ rain ¶ a b"),
        ("strong:: rain", "strong ¶ rain"),
        ("<<a,the text>>, <<b>>, {c}, +d e+, kbd:[F1], xref:a[f]", "the text, §, §, §, §, f"),
        ('a "`strong rain`" (((index term)))b', 'a "strong rain" b'),
        ("image::a.png[strong rain]\n\nstrong\n// a\nrain", "strong rain"),
        ("Title\n-----\n\nText", "Title ¶ Text"),
    ],
    "latex": [
        ("a \\href{http://b/%20}{strong} \\textcolor{red}{rain}", "a strong rain"),
        ("\\newcommand{\\a}[1]{strong rain}\\def\\b#1{make it} Text", "Text"),
        ("\\newcommand\\a{strong rain}Text", "Text"),
        ("a \\foo{b} c \\todo[x]{strong rain} d", "a § c § ¶ strong rain ¶ d"),
        ("\\begin{tabular}{l l} strong & rain \\\\ a\\end{tabular}", "strong ¶ rain ¶ a"),
        ("\\begin{itemize}\\item strong \\item[b] rain\\end{itemize}", "strong ¶ rain"),
        ("\\iffalse a \\ifx b \\fi c \\fi Text", "Text"),
        ("an open $x\n\nText", "an open § ¶ Text"),
        ("``a'' {\\tt make it} {\\em b} \\lstinline|c d|", '"a" § b §'),
        ("strong % a\n% b\nrain", "strong rain"),
        ("\\begin{narrowmultline*}a b\\end{narrowmultline*}Text", "Text"),
        ("Text\\end{document}\nnotes", "Text"),
    ],
    "typst": [
        ("a [plain brackets] b", "a [plain brackets] b"),
        ("= Strong\nrain\n- one\n  two\n+ three", "Strong ¶ rain ¶ one two ¶ three"),
        ('a #link("b]")[strong] #emph[rain] #f(1).g c', "a strong rain § c"),
        ('#let f(a) = {\n  "strong rain"\n  [Text]\n}\nMore', "Text ¶ More"),
        ("#figure(caption: [Text #[b]])", "Text § ¶ b"),
        ("a /* b /* c */ d */ \\$4 snake_case", "a $4 snake_case"),
        ("#box[#set text(red)] Text", "§ ¶ Text"),
        ("````\n```\n````\nText", "Text"),
    ],
    "html": [
        ("<p>a <code>b<p>Text", "a § ¶ Text"),
        ("<svg><svg></svg>strong rain</svg> Text", "§ Text"),
        ("a <![CDATA[b]]> <![c]> 1 < 2 &", "a 1 < 2 &"),
        ("<p>{{ strong rain }} b<td>c", "§ b ¶ c"),
        ("Text <a href='", "Text"),
    ],
    "commit": [
        ("fix(parser): read it all", "read it all"),
        ("Make it strong\nrain is next", "Make it strong ¶ rain is next"),
        ("Fix\n\nRun `a b`:\n\n    make it\n\nCo-authored-by: A B", "Fix ¶ Run §:"),
    ],
    "python": [
        (
            'def f():\n    """Sum.\n\n    Args:\n        a (int): The\n            value.\n    """',
            "Sum. ¶ The value.",
        ),
        ('"""Run::\n\n  make it\n\n:param a: The value.\n:type a: int\n"""', "Run:: ¶ The value."),
        ("# x = make(it)\n# print(strong, rain)\n# import os\n# noqa: E1\n# Text", "Text"),
        ("a = 1  # strong\nb = 2  # rain", "strong ¶ rain"),
        ("a = 1  # strong\n       # rain", "strong rain"),
        ("# Use :func:`f` or ``a b`` or g(a, b) here", "Use § or § or g§ here"),
        ('f"strong rain"\nb"strong rain"\nf("strong rain")', ""),
        ("é = '🌧'  # Text\ndef (:\n# More", "Text ¶ More"),
    ],
    "javascript": [
        ("/** @param {{a: b}} c The {@link d} value */", "The § value"),
        (
            "/**\n * See {@link a b}.\n * @example\n * make it\n * @returns {a} The sum\n */",
            "See §. ¶ The sum",
        ),
        ("const a = <p>// strong rain {/* Text */}</p>", "Text"),
        ("// if (a) {\n//   make(it);\n// }\n// eslint-disable a", ""),
    ],
    "typescript": [("let a = <T>b; // Text\ntype C = `// d`", "Text")],
    "tsx": [("let a: B = <p>it's</p>; // Text", "Text")],
    "rust": [
        ("/// See [`a`] and *strong*\n/// [rain](b).\n// Other", "See § and strong rain. ¶ Other"),
        ("/// Run it:\n///\n///     make it\n///\n/// Text", "Run it: ¶ Text"),
    ],
    "go": [("// Run it:\n//\tmake it\n// Text of [io.Reader]\npackage a", "Run it: ¶ Text of §")],
}


@pytest.mark.parametrize(
    ("format_name", "source", "expected"),
    [(name, *example) for name, examples in EXAMPLES.items() for example in examples],
)
def test_prose(prose, format_name, source, expected):
    assert prose(source, format_name) == expected


def test_latex_settings_skip_commands_and_environments(prose):
    source = "a \\todo[x]{b {c} d} \\begin{draft*}e\\begin{draft*}\\end{draft*}f\\end{draft*} g"
    settings = {"latex_skip_commands": ("\\todo",), "latex_skip_environments": ("draft",)}
    assert prose(source, "latex", **settings) == "a § ¶ g"
    assert prose(source, "latex") == "a § ¶ b c d ¶ e ¶ f ¶ g"
