from wsl_core.ui.lesson_page.page import show_lessons_page

show_lessons_page()
