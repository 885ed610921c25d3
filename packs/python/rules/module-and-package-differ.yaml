format: 2
id: module-and-package-differ
tags: [restates-error]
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
  directive: 'Use the project''s environment, or `uv run --with PACKAGE`. The package has another name: PyYAML, opencv-python-headless, Pillow, scikit-learn, scikit-image, beautifulsoup4, python-dotenv, python-dateutil, PyJWT, pycryptodome, PyMuPDF or python-docx.'
