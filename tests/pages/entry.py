from pages.parts import navigation

navigation.run()
