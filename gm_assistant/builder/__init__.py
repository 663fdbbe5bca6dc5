"""The army builder: what there is to choose, what each choice does and costs, and how warnings are answered."""
