# Jupyter Book's settings. The title, author, version and site address are in CITATION.cff.
only_build_toc_files: true
exclude_patterns: [".*", dist, lib, tests]

execute:
  execute_notebooks: "off"  # pages show the stored outputs, which nbval checks

bibtex_bibfiles: [book/references.bib]

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath, linkify]

html:
  extra_footer: >-
    Text under CC BY 4.0, code under the MIT licence. This book is unofficial:
    Dominion is by Donald X. Vaccarino and is published by Rio Grande Games.

latex:
  latex_engine: xelatex
  use_jupyterbook_latex: false

sphinx:
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinx_exercise
    - sphinx_proof
    - sphinx-mathjax-offline
    - dominion_math.site
  recursive_update: true
  config:
    autodoc_member_order: bysource
    autodoc_typehints: none
    bibtex_default_style: plain
    copybutton_exclude: .linenos, .gp, .go  # an example is copied without its prompts and answers
    default_role: code
    html_context: {default_mode: auto}  # otherwise every page logs an error
    html_theme_options:
      navbar_persistent: []  # otherwise there are two search bars
    latex_domain_indices: false
    latex_use_xindy: false
    latex_elements:
      papersize: a4paper
      pointsize: 11pt
      extraclassoptions: oneside
      makeindex: ""
      printindex: ""
      tableofcontents: \renewcommand{\contentsname}{Contents}\sphinxtableofcontents
      releasename: Version
      fncychap: ""
      figure_align: H
      sphinxsetup: verbatimforcewraps=true
      fvset: \fvset{fontsize=\footnotesize}
      preamble: |
        \setmonofont{DejaVuSansMono}[Extension=.ttf, Path=./, Scale=0.85,
          BoldFont=*-Bold, ItalicFont=*-Oblique, BoldItalicFont=*-BoldOblique]
        \AtBeginEnvironment{tabulary}{\small}
        \AtBeginEnvironment{tabular}{\small}
        \AtBeginEnvironment{longtable}{\small}
        \AtBeginDocument{\MakeRobust\hyperlink}  % so that a caption can cite
        \newcolumntype{\X}[2]{>{\raggedright\arraybackslash}p{\dimexpr\linewidth*#1/#2-2\tabcolsep\relax}}
        \providecommand{\lt}{<}
        \providecommand{\gt}{>}
    myst_dmath_allow_space: false
    myst_linkify_fuzzy_links: false
    nb_merge_streams: true
    nb_output_stderr: remove  # progress bars, if a chapter was rerun by hand
    nb_render_markdown_format: myst  # so that results display their tables
    numfig_format: {figure: Figure %s}
