"""What the commands and environments of LaTeX and its common packages mean for prose."""

import re
from typing import NamedTuple

from collolint.formats.mask import BREAK, OPAQUE, SKIP

ALL = 9


class Command(NamedTuple):
    mark: str
    hidden_arguments: int = 0  # How many arguments are not prose. One more may be.


_COMMANDS = {
    Command(SKIP): """emph textbf textit textsl textsc textsf textrm textup textmd textnormal text
        underline uline ul hl mbox alert enquote bf it em sl sc sf rm bfseries itshape slshape
        scshape sffamily rmfamily upshape normalfont tiny scriptsize footnotesize small normalsize
        large Large LARGE huge Huge protect relax xspace nobreak allowbreak linebreak footnotemark
        hyperref""",
    Command(SKIP, 1): """textcolor colorbox color href hyperlink hypertarget label index glossary
        nocite hspace phantom""",
    Command(BREAK): """part chapter section subsection subsubsection paragraph subparagraph title
        subtitle caption footnote footnotetext thanks marginpar frametitle framesubtitle item par
        newline newpage clearpage maketitle noindent centering hline toprule midrule bottomrule
        smallskip medskip bigskip hfill vfill pause""",
    Command(BREAK, 2): "multicolumn multirow resizebox",
    Command(BREAK, ALL): """documentclass usepackage RequirePackage usetikzlibrary usetheme input
        include includeonly subfile import includegraphics includepdf graphicspath lstinputlisting
        inputminted verbatiminput bibliography bibliographystyle addbibresource bibitem author date
        address affiliation institute email keywords newcommand renewcommand providecommand
        DeclareRobustCommand NewDocumentCommand RenewDocumentCommand NewDocumentEnvironment
        newenvironment renewenvironment newtheorem newcounter newlength newacronym newglossaryentry
        DeclareMathOperator setlength addtolength setcounter addtocounter definecolor pagestyle
        thispagestyle hypersetup geometry lstset lstdefinestyle lstdefinelanguage tikzset tikz
        pgfplotsset captionsetup vspace cline cmidrule addcontentsline markboth hyphenation""",
    Command(OPAQUE, ALL): """ref eqref pageref autoref nameref vref cref Cref cite citep citet Citet
        citealp citealt citeauthor citeyear parencite textcite Textcite autocite footcite url path
        nolinkurl texttt code ensuremath gls Gls glspl Glspl ac acp acs acl acrshort acrlong SI si
        qty num unit ce textsuperscript textsubscript sout st foreignlanguage""",
}
COMMANDS = {name: command for command, names in _COMMANDS.items() for name in names.split()}

# In these, "%" starts no comment.
ADDRESS_COMMANDS = frozenset(["url", "href", "path", "nolinkurl"])

# Parts of names suffice, since packages and authors name their own variants after these.
VERBATIM_ENVIRONMENT = re.compile(
    r"verbatim|alltt|listing|minted|code|^comment$|filecontents|^sage|console|^shell|^python", re.I
)
HIDDEN_ENVIRONMENT = re.compile(
    r"math|equation|align|gather|multline|eqn|^split$|array|^cases$|matrix|prooftree|tikz|picture"
    r"|^forest$|algorithmic|thebibliography|otherlanguage|CCSXML"
)
