format: 2
id: module-and-package-differ
when:
  trigger: a missing module comes from a package of another name
  output:
    - No module named 'yaml'
    - No module named 'cv2'
    - No module named 'PIL'
    - No module named 'sklearn'
    - No module named 'skimage'
    - No module named 'bs4'
    - No module named 'dotenv'
    - No module named 'dateutil'
    - No module named 'jwt'
    - No module named 'Crypto'
    - No module named 'fitz'
    - No module named 'docx'
do:
  directive: "Use the project's environment if it declares this. Otherwise add it with `--with` under `uv run`, and elsewhere with `python -m pip`, since a bare pip may belong to another interpreter. The package has another name: yaml is PyYAML, cv2 is opencv-python-headless, PIL is Pillow, sklearn is scikit-learn, skimage is scikit-image, bs4 is beautifulsoup4, dotenv is python-dotenv, dateutil is python-dateutil, jwt is PyJWT, Crypto is pycryptodome, fitz is PyMuPDF, docx is python-docx."
