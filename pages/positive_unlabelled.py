from wsl_core.setups.pu import PUSetup
from wsl_core.ui.solver_page.page import show_solver_page

show_solver_page(PUSetup)
