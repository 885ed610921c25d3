source-not-ascii:
  run: sed -i s/€/E/ Cart.java
