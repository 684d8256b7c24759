from wsl_core.setups.partial_label import PartialLabelSetup
from wsl_core.ui.solver_page.page import show_solver_page

show_solver_page(PartialLabelSetup)
